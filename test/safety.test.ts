// Nothing is lost, and no advice is wrong, under default settings.
import { describe, expect, test } from 'vitest';
import { allocate, audit, measure, trend } from '../src/index.js';
import { workspace } from './support/run.js';
import { IDEA_AGENDA, ideaPool } from './support/texts.js';
import { edit, newFile, round } from './support/works.js';

const AXES = 'axes: { idea: { from: text } }\n';
const GATES = 'gates: { max_share: 0.5 }\n';

describe("a person's file", () => {
  test.each([
    [
      'merge conflict markers',
      `${AXES}<<<<<<< HEAD\ntask: One\n=======\ntask: Two\n>>>>>>> other\n${GATES}`,
      2,
    ],
    ['a line of prose', `${AXES}\nReviewed up to here.\n\n${GATES}`, 3],
    ['a setting that lost its colon', `${AXES}gates { max_share }\n`, 2],
    ['a second document', `${AXES}---\n${GATES}`, 3],
    ['a setting below its fence', `\`\`\`yaml\n${AXES}\`\`\`\n${GATES}`, 4],
    ['two fences', `\`\`\`yaml\n${AXES}\`\`\`\nAnd:\n\`\`\`yaml\n${GATES}\`\`\`\n`, 6],
    ['text after its JSON', '{"axes": {"kind": {}}}\n"gates": {}\n', 2],
  ])('with %s is refused at that line', (_, agenda, line) => {
    const { run } = workspace({ 'agenda.yaml': agenda, 'r/a.yaml': 'summary: Shard it' });
    for (const command of ['check agenda.yaml', 'measure agenda.yaml r', 'allocate agenda.yaml r'])
      expect(run(command)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(`agenda.yaml:${line}:`),
      });
  });

  test('is refused too where it is an ideas file', () =>
    expect(() =>
      audit([{ text: 'Shard it' }], { ideas: 'ideas:\n  - texts: [a]\n\nSeen.\n\n  - texts: [b]\n' }),
    ).toThrow(/^ideas:4:/));

  test.each([`Here it is:\n\n\`\`\`yaml\n${AXES}${GATES}\`\`\`\nGood luck.\n`, `---\n${AXES}${GATES}---\n`])(
    'is read where nothing of it is lost: %j',
    (agenda) => {
      const { run } = workspace({ 'agenda.yaml': agenda, 'r/a.yaml': 'summary: Shard it' });
      expect(run('measure agenda.yaml r -o -').json.axes[0].limits.max_share).toBe(0.5);
    },
  );
});

describe('an output', () => {
  const space = () =>
    workspace({
      'agenda.json': IDEA_AGENDA,
      'pools/ada.json': ideaPool('cache', 'shard'),
      'pools/bo.json': ideaPool('cache', 'pool'),
      'logs/runs.json': [{ description: 'Shard the index', status: 'keep' }],
      'logs/1.json': measure(IDEA_AGENDA, {}, { round: '1' }),
      'mine.yaml': '# By hand.\nideas:\n<<<<<<< HEAD\n  - texts: [Cache it]\n',
      'mine.json': { $schema: 'x', ideas: [] },
    });

  test.each([
    'audit logs -o logs/runs.json',
    'audit logs -o logs/1.json',
    'allocate agenda.json pools --history logs -o logs/runs.json',
    'sweep agenda.json pools --axis idea -o pools/bo.json',
    'brief agenda.json --history logs -o logs/runs.json',
    'audit logs --format ideas -o mine.yaml',
    'allocate agenda.json pools -o mine.json',
    'brief agenda.json -o mine.yaml',
  ])('replaces no input and no ideas file: %s', (command) => {
    const { run, read } = space();
    const file = command.split(' ').at(-1);
    const before = read(file);
    expect([run(command).status, read(file)]).toEqual([2, before]);
  });

  test.each(['json', 'yaml'])(
    'replaces an earlier result that it read only in the same round, in %s',
    (kind) => {
      const { run } = space();
      const statuses = ['r1', 'r1', 'r2'].map(
        (name) => run(`allocate agenda.json pools --round ${name} -o pools/a.${kind}`).status,
      );
      expect(statuses).toEqual([0, 0, 2]);
    },
  );

  test.each([
    ['allocate agenda.json pools', 'a.HTML', /^<!doctype/],
    ['allocate agenda.json pools', 'a.tsv', /^ada\t/],
    ['measure agenda.json pools', 'a.md', /^### /],
    ['measure agenda.json pools --format github', 'a.xml', /<testsuite/],
    ['audit logs', 'a.out', /^\{/],
  ])('of %s is what the name %s says', (command, name, content) => {
    const { run, read } = space();
    expect([run(`${command} -o ${name}`).status, read(name)]).toEqual([0, expect.stringMatching(content)]);
  });

  test('in a format that the command lacks is refused', () =>
    expect(space().run('audit logs -o a.xml')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('junit'),
    }));

  test('goes back to the kept file, unless that is of another round', () => {
    const { run, read, shell } = space();
    for (const agent of ['ada', 'bo'])
      run(`allocate agenda.json pools --round 1 --keep seats.json --only ${agent}`);
    const seats = read('seats.json');
    expect(JSON.parse(seats).assignments.map(({ candidate }) => candidate)).toEqual(['cache', 'pool']);
    const next = 'allocate agenda.json pools --round 2 --keep seats.json --only ada';
    expect([run(next).status, run(`${next} -o two.json`).status, read('seats.json')]).toEqual([2, 0, seats]);
    expect(shell('test -e allocation.json').status).toBe(1);
  });

  test('of brief replaces all of its files or none', () => {
    const long = { candidates: [{ title: 'Pool it', summary: 'More. '.repeat(2000), quality: 5 }] };
    const { run, shell, write } = space();
    write({ 'pools/bo.json': long, 'briefs/ada.md': 'old', 'briefs/bo.md': 'old' });
    run('allocate agenda.json pools');
    const { stdout } = shell(
      `(ulimit -f 8; cohort brief allocation.json -o 'briefs/{agent}.md'); echo $?; ls -A briefs; cat briefs/*`,
    );
    expect(stdout).toBe('2\nada.md\nbo.md\noldold');
  });
});

test.each(['maxHhi', 'maxGap'])('the limit %s replaces only its own test', (limit) => {
  const reports = { ...[...'aaaaab'].map((kind) => ({ labels: { kind } })) };
  expect(measure({ axes: { kind: { cap: 2 } } }, reports, { [limit]: 0.9 }).axes[0].failed).toContain(
    'max_share',
  );
});

describe('what to merge', () => {
  const metric = { key: 'ms', better: 'lower' };
  const SOUND = { summary: 'Shard the index', ms: 90 };
  const measured = (ada, options) =>
    measure(
      { ...IDEA_AGENDA, metric },
      { ada: { summary: 'Cache results', ms: 3, ...ada }, bo: SOUND },
      { baseline: 100, ...options },
    );
  const bestOf = ({ best }) => best.map(({ agent }) => agent).join();

  test.each([{ helped: false }, { status: 'reverted' }, { status: 'improved but rolled back' }])(
    'is never what says %j',
    (said) => {
      expect(bestOf(measured(said))).toBe('bo');
      expect(trend([measured(said)]).metric[0].best).toBe(90);
    },
  );

  test.each([
    ...[
      'tests failed',
      'checks_failed',
      'rate_limited',
      '3 unit tests failing',
      'CI red',
      'breaks the build',
    ].map((status) => [status, false]),
    ...['completed, but tests fail', 'done; lint errors', 'usage limit reached', 'kept then crashed'].map(
      (status) => [status, false],
    ),
    ...['completed, no tests failed', 'tests passed', 'crashed but then kept', 'kept but noisy'].map(
      (status) => [status, true],
    ),
  ])('takes the status %j for built: %s, in a report and in a log', (status, isBuilt) => {
    expect(bestOf(measured({ status }))).toBe(isBuilt ? 'ada,bo' : 'bo');
    expect(audit([{ text: 'Cache results', status }]).experiments[0].outcome !== 'not_built').toBe(isBuilt);
  });

  test.each([
    [{}, 'not_built'],
    [{ helped: true }, 'not_built'],
    [{ helped: false }, 'built'],
  ])('is no empty patch, whose report %j makes it %s', (said, state) => {
    const result = measured(said, { changes: { ada: [], bo: [{ path: 'a.js', lines: 1 }] } });
    expect([bestOf(result), result.work[0].state]).toEqual(['bo', state]);
  });

  test.each([
    ['neighbouring lines', edit(10, 'a();'), edit(11, 'b();'), 1],
    ['lines with one between them', edit(10, 'a();'), edit(12, 'b();'), 0],
    ['one new file', newFile('n.js', ['a();']), newFile('n.js', ['b();']), 1],
    ['the same line of a page', edit(5, 'One', 'NEWS.md'), edit(5, 'Two', 'NEWS.md'), 1],
  ])('tells a conflict as git does, for %s', (_, first, second, conflicts) => {
    const { measured: run } = round([SOUND, { summary: 'Subset the fonts', ms: 80 }], [first, second], {
      metric,
    });
    expect(run('--baseline', '100').json.best_conflicts).toHaveLength(conflicts);
  });
});

test.each([
  ['is the same', () => ({}), 'cache', ['looks_stale']],
  ['has a new lesson', (number) => ({ lesson: `No hits in ${number}.` }), 'shard', []],
  ['names its round', (number) => ({ round: number }), 'shard', []],
])('after a report that %s in two rounds, the plan is %s', async (_, more, given, codes) => {
  const { title: summary } = ideaPool('cache').candidates[0];
  const history = ['1', '2'].map((number) =>
    measure(IDEA_AGENDA, { ada: { summary, helped: false, ...more(number) } }, { round: number }),
  );
  const { assignments, diagnostics } = await allocate(
    IDEA_AGENDA,
    { ada: ideaPool('cache', 'shard') },
    { history },
  );
  expect([assignments[0].candidate, diagnostics.map(({ code }) => code)]).toEqual([given, codes]);
});
