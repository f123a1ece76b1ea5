// A run that nobody watches stops for the right reason, says it, and goes on later.
import { existsSync, readdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { commandLineOf, launchOf } from '../src/base/system/launch.js';
import { runCommand } from '../src/base/system/shell.js';
import { plainAnswerIn } from '../src/parse/plain-answer.js';
import { agentCommandOf } from '../src/round/presets.js';
import { CHECKED, MEASURE, project } from './support/project.js';
import { workspace } from './support/run.js';
import { expectValid } from './support/schemas.js';

const claude = (fields) => JSON.stringify({ type: 'result', subtype: 'success', is_error: false, ...fields });
const claudeError = (fields) =>
  claude({ is_error: true, terminal_reason: 'api_error', result: 'No.', ...fields });
const events = (...all) => all.map((event) => JSON.stringify(event)).join('\n');
const codex = (last) => events({ type: 'thread.started' }, { type: 'turn.started' }, last);
const codexError = (message) => codex({ type: 'turn.failed', error: { message } });
const geminiError = (error) =>
  `[warn] retrying\nError: x {\n  at y\n}\n${JSON.stringify({ session_id: 's', error }, null, 2)}`;
const opencode = (...all) => events(...all.map((event) => ({ sessionID: 's', ...event })));

describe('an envelope', () => {
  const read = (text) => plainAnswerIn(Buffer.from(text));

  test.each([
    [true, claudeError({ api_error: 'usage_limit_reached' })],
    [true, claudeError({ api_error_status: 529 })],
    [true, claudeError({ api_error_status: 400, result: 'Credit balance is too low' })],
    [false, claudeError({ api_error_status: 400, result: 'Prompt is too long' })],
    [false, claude({ subtype: 'error_max_turns', is_error: true, terminal_reason: 'max_turns' })],
    [false, claude({ result: 'I hit your usage limit, 429.' })],
    [false, claude({ result: claudeError({ api_error_status: 429 }) })],
    [true, codexError('You have hit your usage limit.')],
    [true, codexError('unexpected status 401 Unauthorized')],
    [false, codexError('The context window is full.')],
    [true, geminiError({ message: 'Slow down.', code: 429 })],
    [true, geminiError({ message: 'API key not valid.', code: 400 })],
    [false, geminiError({ message: 'Reached the most turns.', code: 53 })],
    [
      true,
      opencode({ type: 'error', error: { name: 'APIError', data: { message: 'No.', statusCode: 401 } } }),
    ],
  ])('tells a failure of the service: %s, %j', (isOfService, text) =>
    expect(read(text).isOfService).toBe(isOfService),
  );

  const step = (cost) => ({
    type: 'step_finish',
    part: { reason: 'stop', cost, tokens: { input: 5, cache: { read: 1 } } },
  });
  test.each([
    [
      claude({
        total_cost_usd: 0.5,
        usage: { input_tokens: 5, cache_read_input_tokens: 2, output_tokens: 1 },
      }),
      0.5,
      8,
    ],
    [
      codex({ type: 'turn.completed', usage: { input_tokens: 5, cached_input_tokens: 2, output_tokens: 1 } }),
      null,
      6,
    ],
    [codexError('No.'), null, null],
    [
      JSON.stringify({
        response: 'a',
        stats: { models: { 'm-2.5': { tokens: { prompt: 5, cached: 2, candidates: 1, thoughts: 1 } } } },
      }),
      null,
      7,
    ],
    [opencode(step(0.25), step(0.5)), 0.75, 12],
    [opencode(step(0)), null, 6],
  ])('gives its cost: %j', (text, dollars, tokens) => expect(read(text).cost).toEqual({ dollars, tokens }));

  test('that is complete is not waited for', async () => {
    const patience = { seconds: 0.1, isComplete: (stdout) => plainAnswerIn(stdout)?.hasEnded === true };
    const finished = await runCommand(`echo $$ >&2; echo '${claude({ result: 'Done.' })}'; exec sleep 600`, {
      seconds: 600,
      maxBytes: 1e6,
      mayLeaveProcesses: true,
      patience,
    });
    expect([finished.status, plainAnswerIn(finished.stdout).answer]).toEqual([0, 'Done.']);
    await vi.waitFor(() => expect(() => process.kill(Number(finished.stderr), 0)).toThrow(), 60_000);
  });
});

/** `limit` fails as the service does, until .git/reset is there. `spent DOLLARS` wraps an answer in its cost. */
const SERVICE = String.raw`
limit() { [ -e $repo/.git/reset ] || { echo '${claudeError({ api_error: 'usage_limit_reached', result: 'It resets at 4am.' })}'; exit 1; }; }
spent() { node -p "JSON.stringify({ type: 'result', subtype: 'success', total_cost_usd: $1, result: String(fs.readFileSync(0)) })"; }
echo "$COHORT_ROLE-$COHORT_AGENT" >>$repo/.git/calls
`;

function unattended(agents, agenda = 'works: add_up', options = {}) {
  const space = project(agenda, { agents: SERVICE + agents, ...options });
  const go = (...flags) => space.run(['run', '--with', space.agent, ...flags]);
  const again = (...flags) => (space.write({ '.git/reset': '' }), go(...flags));
  return { ...space, go, again, builders: () => space.output('grep build- .git/calls | cut -c7- | xargs') };
}
const stoppedWith = (words) => ({ status: 2, stderr: expect.stringContaining(words) });

describe('a failure of the service', () => {
  test('starts no more tasks, and the same command goes on in the folder that was left', () => {
    const space = unattended(
      'build_bo() { mend bo b 1,10; limit; grep -q "were stopped" && mend bo b 11,20; tell bo 1; }',
    );
    expect([space.go('--jobs', '1'), space.builders()]).toMatchObject([
      stoppedWith('resets at 4am'),
      'ada bo',
    ]);
    expect([space.again('--jobs', '1').status, space.builders(), space.take()]).toEqual([
      0,
      'ada bo bo cy',
      60,
    ]);
    expect(space.read('rounds/1/prompts/build/cy.md')).not.toContain('were stopped');
  });

  test.each([
    ['the judge', 'judge() { limit; node $repo/.git/judge.cjs; }', false, 60],
    ['a judge of its own', 'judge() { limit; node $repo/.git/judge.cjs; }', true, 60],
    [
      'the combiner',
      'build_bo() { mend bo a 21,40; tell bo 1; }; build_combine() { limit; mend bo a 31,40; echo Done.; }',
      false,
      70,
    ],
  ])('at %s stops the run too', (_, agents, hasOwnJudge, slow) => {
    const space = unattended(agents);
    const flags = ['--fail-on-collapse', ...(hasOwnJudge ? ['--judge', space.agent] : [])];
    expect(space.go(...flags)).toMatchObject(stoppedWith('resets at 4am'));
    expect([space.again(...flags).status, space.take()]).toEqual([0, slow]);
  });
});

test.each([
  ['plan', 'echo "Please log in" >&2; exit 1'],
  ['plan', 'echo "Please log in"; exit'],
  ['build', 'echo "Please log in"; exit'],
])('where every agent gives nothing at %s, the round is not used up: %s', (role, failing) => {
  const space = unattended(`[ $COHORT_ROLE != ${role} -o -e $repo/.git/reset ] || { ${failing}; }`);
  expect(space.go()).toMatchObject(stoppedWith('said: Please log in'));
  expect([space.again('--format', 'json').json.round, space.take()]).toEqual(['1', 60]);
});

test('nor is it where every planner passes its time limit', () =>
  expect(project('').run(['run', '--with', 'sleep 600', '--task-time-limit', '0.2'])).toMatchObject(
    stoppedWith('tasks stay open'),
  ));

test('an agent that dies has its last words shown, and its gain is kept, though its report stays missing', () => {
  const space = unattended('build_cy() { mend cy c 1,10; echo "Out of memory."; exit 1; }', CHECKED);
  expect(space.go('--max-missing', '0')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/See rounds\/1\/logs\/build-cy.stdout.log.*cy said: Out of memory/s),
  });
  expect(space.take()).toBe(60);
});

describe('the cost', () => {
  const PAID =
    'build() { build_$1 | spent 4.25; }; plan() { echo "[{quality: 9, title: $(title $1)}]" | spent 0.25; }';

  test('is stored with the round, and is a lower bound where a task gave none', () => {
    const space = unattended(PAID);
    expect(space.go().stdout).toMatch(/Cost: at least \$13\.50\s+ada: \$4\.50.*the judge: unknown/s);
    expectValid('works', space.json('rounds/1/works.json'));
    expectValid('trend', space.run('trend rounds --format json').json);
    for (const args of ['show rounds/1', 'trend rounds', MEASURE])
      expect(space.inClone(args).stdout).toContain('at least $13.50');
  });

  test('stops a chain at --max-cost, and a higher limit goes on', () => {
    const space = unattended(PAID);
    expect([space.go('--jobs', '1', '--max-cost', '8'), space.builders()]).toMatchObject([
      stoppedWith('--max-cost'),
      'ada bo',
    ]);
    expect(space.go('--rounds', '2', '--max-cost', '13')).toMatchObject(stoppedWith('at least $13.50'));
    expect([space.builders(), space.output('grep -c plan- .git/calls')]).toEqual(['ada bo cy', '3']);
  });

  test('cannot be limited where the planners gave none', () => {
    const space = unattended('');
    expect([space.go('--max-cost', '8'), space.builders()]).toMatchObject([
      stoppedWith('no cost in dollars'),
      '',
    ]);
  });
});

test("build and cache folders spare no worktree, and a chain's end lists the others of all its rounds", () => {
  const space = unattended(
    `build() { n=$(sed -n '1s/.*round //p'); mkdir target other; touch target/big.o other/CACHEDIR.TAG
      [ $1$n != bo1 ] || touch model.pt; mend $1 $(echo $1 | tr -dc a-c | cut -c1) $n; echo "round: $n"; tell $1 0; }`,
    'works: add_up',
    { files: { '.gitignore': 'target/\nother/\n*.pt\n' } },
  );
  expect(space.go('--rounds', '2', '--format', 'json').json.ending.spared).toEqual([
    { folder: expect.stringMatching(/round-1\/bo$/), files: ['model.pt'] },
  ]);
  expect([space.take(), space.output('git worktree list | wc -l')]).toEqual([114, '2']);
});

test("Codex works in the user's own sandbox, which a judge never gets", () => {
  const sandboxesOf = (role) =>
    commandLineOf(agentCommandOf('codex', role, ['-s', 'danger-full-access'])).match(
      /(?<= (-s|--sandbox) )\S+/g,
    );
  expect(['plan', 'build', 'judge'].map(sandboxesOf)).toEqual([
    ['danger-full-access'],
    ['danger-full-access'],
    ['read-only'],
  ]);
});

test.each([
  ['outside the home folder', 'elsewhere', ['config.toml', 'credentials.toml']],
  ['under the home folder, where Cargo finds the settings itself', 'home/work', ['credentials.toml']],
])("Codex builds with temporary caches, and the user's files for Cargo, %s", (_, folder, linked) => {
  const { root, write, read } = workspace();
  write({ 'home/.cargo/config.toml': '[net]', 'home/.cargo/credentials.toml': '[registry]' });
  vi.stubEnv('CARGO_HOME', join(root, 'home/.cargo'));
  const { options, cleanUp } = launchOf(agentCommandOf('codex', 'build'), join(root, folder), {});
  vi.unstubAllEnvs();

  const { npm_config_cache, PNPM_HOME, CARGO_HOME } = options.env;
  for (const cache of [npm_config_cache, PNPM_HOME, CARGO_HOME])
    expect(cache).toContain(join(tmpdir(), 'cohort-preset-'));
  expect(readdirSync(CARGO_HOME).filter((name) => existsSync(join(CARGO_HOME, name)))).toEqual(linked);
  cleanUp();
  expect([existsSync(CARGO_HOME), read('home/.cargo/credentials.toml')]).toEqual([false, '[registry]']);
});
