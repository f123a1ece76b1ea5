// cohort run starts the agents itself.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CHECKED, project } from './support/project.js';
import { BIN } from './support/run.js';
import { expectValid } from './support/schemas.js';

const run = (space, ...flags) => space.run(['run', '--with', space.agent, ...flags]);
const isAlive = (space) => space.output('ps -o stat= -p $(cat .git/child) | grep -v Z') !== '';

/** Starts a run in the background, and ends it once an agent has written .git/child. */
const interrupt = (space, flags = '', meanwhile = '') =>
  space.output(
    `node "${BIN}" run --with '${space.agent}' ${flags} >/dev/null 2>&1 & until [ -s .git/child ]; do sleep 0.05; done\n${meanwhile}\nkill $!; wait`,
  );

const STALL_ONCE = '[ -e $repo/.git/child ] || { sleep 600 & echo $! >$repo/.git/child; wait; }';

test('one command runs a round, says what it starts, and leaves the checkout alone', () => {
  const space = project(CHECKED);
  const { status, stdout, stderr } = run(space);
  expect([status, space.slow(), space.take()]).toEqual([0, 120, 60]);
  expect(stdout).toMatch(/^Kept the work of ada, bo and cy/);
  expect(stderr).toMatch(
    /^Running 3 agents.*plan, build, judge: bash .*plan: ada started.*3 agents have 3 different ideas.*build: cy done/s,
  );
});

test('a gate fails the run', () => {
  const space = project('', {
    agents: 'build() { seq -f "export const cache%g = cacheOf(input, by_$1);" 9 >cache.js; tell $1 90; }',
  });
  expect(run(space, '--fail-on-collapse').status).toBe(1);
});

test('one job runs one agent at a time', () => {
  const space = project('', {
    agents:
      'build() { mkdir $repo/.git/busy || touch $repo/overlap; sleep 0.3; rmdir $repo/.git/busy; build_$1; }',
  });
  expect([run(space, '--jobs', '1').status, space.output('ls overlap')]).toEqual([0, '']);
});

describe('an agent that fails', () => {
  test('by its time limit is ended, and what it built stays on its branch', () => {
    const space = project(CHECKED, { agents: 'build_cy() { sleep 600; }' });
    // The others have answered, and cy has built, before any limit runs.
    const tasks = space.until('build').json.tasks;
    tasks.slice(0, 2).forEach(space.answer);
    space.shell(
      `sed -i.bak '1,10s/slow/cycy/' ${tasks[2].folder}/src/c.txt; rm ${tasks[2].folder}/src/*.bak`,
    );
    const { status, stderr } = run(space, '--task-time-limit', '0.3', '--judge-time-limit', '100');
    expect([status, space.take(), space.output('git grep -c cycy round-1/cy')]).toEqual([
      0,
      60,
      'round-1/cy:src/c.txt:10',
    ]);
    expect(stderr).toContain('passed its time limit of 0.3 s, and printed nothing.');
  });

  test('leaves nothing running, not even a process that has lost its parent', () => {
    const orphan = `node -e 'const { pid } = child_process.spawn("sleep", ["600"], { detached: true, stdio: "ignore" }); console.log(pid); process.exit()'`;
    const space = project(CHECKED, { agents: `build_cy() { ${orphan} >$repo/.git/child; exit 1; }` });
    expect([run(space).status, isAlive(space)]).toEqual([0, false]);
  });

  test('alone gives an empty answer, and its errors are in a file that is not committed', () => {
    const space = project(CHECKED, { agents: 'build_cy() { echo "key s3cr3t" | tee /dev/stderr; exit 1; }' });
    expect([
      run(space).status,
      space.read('rounds/1/reports/cy.md'),
      space.read('rounds/1/logs/build-cy.stderr.log'),
    ]).toEqual([0, '', 'key s3cr3t\n']);
    expect(space.output('git add -A; git grep --cached -l s3cr3t')).toBe('');
  });
});

test('a run refuses other calls, ends its agents when it is ended, and then goes on from there', () => {
  const space = project(CHECKED, { agents: `build_cy() { ${STALL_ONCE}; mend cy c 1,10; tell cy 110; }` });
  expect(
    interrupt(space, '', 'cohort next 2>&1; echo $?; cohort run --with true 2>/dev/null; echo $?'),
  ).toMatch(/cohort run is at work.*\n2\n2$/);
  expect([
    isAlive(space),
    space.output('ls rounds/1/reports/cy.md'),
    run(space).status,
    space.take(),
  ]).toEqual([false, '', 0, 60]);
});

describe('several rounds', () => {
  /** In round N, each agent mends line N of its file, where `gains` says so. */
  const chained = (gains, more = '') =>
    project(CHECKED, {
      agents: `build() { n=$(sed -n '1s/.*round //p'); file=$(echo $1 | tr -dc a-c | cut -c1); ${more}
        if ${gains}; then mend $1 $file $n; else echo "note $n" >>src/$file.txt; fi; echo "round: $n"; tell $1 0; }`,
    });

  test('build on each other, also after an interruption, and one merge takes it all', () => {
    const space = chained('[ $n != 3 ]', `[ $n$1 != 2cy ] || ${STALL_ONCE};`);
    interrupt(space, '--rounds 3');
    const { json } = run(space, '--rounds', '3', '--format', 'json');
    expectValid('next', json);
    expect(json.chain.map(({ round, before, kept }) => [round, before, kept.length])).toEqual([
      ['1', 120, 3],
      ['2', 117, 3],
      ['3', 114, 0],
    ]);
    expect([space.slow(), space.output('git worktree list | wc -l')]).toEqual([120, '4']);
    expect(space.run('next').stdout).toMatch(
      /^Kept 6 works in 3 rounds: ms went from 120 to 114.*git merge --no-edit round-2-result/s,
    );
    expect(space.take()).toBe(114);
  });

  test('stop once two in a row keep nothing', () => {
    const { json, stderr } = run(chained('false'), '--rounds', '5', '--format', 'json');
    expect([json.round, json.ending.merge, stderr]).toEqual([
      '2',
      null,
      expect.stringContaining('two in a row kept nothing'),
    ]);
  });

  test('stop at a gate that fails', () => {
    const space = chained('true', '[ $1 != cy ] || exit 1;');
    const { status, json, stderr } = run(space, '--rounds', '3', '--max-missing', '0', '--format', 'json');
    expect([status, json.round, stderr]).toEqual([1, '1', expect.stringContaining('a gate did not pass')]);
  });

  test('need a benchmark', () =>
    expect(run(project(''), '--rounds', '2')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('benchmark'),
    }));
});

test.each([
  ['claude', /--tools Read,Grep,Glob/, /acceptEdits/, /--tools {2}--strict/],
  ['codex', /--sandbox read-only/, /network_access=true.*workspace-write/, /shell_tool=false/],
  ['gemini', /"write_file".*deny/s, /yolo/, /"\*".*deny/s],
  ['opencode', /"edit":"deny","bash":"deny"/, /{"external_directory":"deny"}/, /"\*".*"deny"/],
])(
  'the preset %s has its own flags for each role, and gets the arguments after --',
  (preset, ...expected) => {
    const space = project('');
    const record =
      'echo "$@" "$OPENCODE_CONFIG_CONTENT"; for word; do case $word in *.toml) cat "$word" ;; esac; done';
    space.write({
      [`.git/bin/${preset}`]: `#!/bin/sh\n[ "$1" != --version ] || exec echo 2.2.5\n{ ${record}; } >${space.root}/.git/$COHORT_ROLE\nexec ${space.agent}`,
    });
    expect(
      space.shell(
        `chmod +x .git/bin/*; PATH=$PWD/.git/bin:$PATH cohort run --with ${preset} -- --model 'a b'`,
      ).status,
    ).toBe(0);
    for (const [at, role] of ['plan', 'build', 'judge'].entries()) {
      expect(space.read(`.git/${role}`)).toMatch(expected[at]);
      expect(space.read(`.git/${role}`)).toContain('--model a b');
    }
  },
);

test("the manual's loop ends under set -e, though an agent fails", () => {
  const [, loop] = /## A loop around next.*?```bash\n(.*?)```/s.exec(readFileSync('docs/rounds.md', 'utf8'));
  const space = project(CHECKED, { agents: 'build_cy() { exit 1; }' });
  const agent = `my_agent() { COHORT_ROLE=$1 COHORT_AGENT=$(basename "$PWD") ${space.agent}; }`;
  expect([space.shell(`set -e\n${agent}\n${loop}`).status, space.take()]).toEqual([0, 70]);
});
