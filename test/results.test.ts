// A round ends in one branch, which the project's own test and benchmark have passed.
import { describe, expect, test } from 'vitest';
import { CHECKED, fatesOf, MEASURE, METRIC, project } from './support/project.js';
import { BIN } from './support/run.js';
import { expectValid } from './support/schemas.js';

const RIVALS = 'build_bo() { mend bo a 21,40 && tell bo 100; }\n';

/** The benchmark also adds a line to .git/runs for each run. */
const counting = (more = '') => ({
  'bench.sh': `echo >>"$(git rev-parse --git-common-dir)/runs"\n${more}\necho "ms=$(cat src/* | grep -c slow)"\n`,
});

describe('with a benchmark', () => {
  test('gains that add up are all kept, one commit each, and the checkout is not touched', () => {
    const space = project(CHECKED);
    const { json } = space.until('done');
    expectValid('next', json);
    expectValid('measurement', json.measurement);
    expectValid('works', space.json('rounds/1/works.json'));
    expect([json.merge, json.commands.filter((line) => line.includes(' merge ')), space.slow()]).toEqual([
      ['ada', 'bo', 'cy'],
      ['git merge --no-edit round-1-result'],
      120,
    ]);
    expect(space.run('next').stdout).toMatch(/^Kept the work of ada, bo and cy: ms went from 120 to 60\./);
    expect(json.ending.diffs[1]).toEqual({ agent: 'bo', command: 'git show refs/cohort/round-1/bo' });
    expect(space.output(json.ending.diffs[1].command)).toContain('+b bo bobo');
    expect(space.read('rounds/1/prompts/build/ada.md')).toMatch(
      /sh test.sh.*sh bench.sh.*is 120.*protected.*bench.sh/s,
    );
    expect([space.take(), space.output('git log -3 --format=%s')]).toEqual([
      60,
      'Pool each socket\nShard the index\nCache query results',
    ]);
    expect(space.inClone(`${MEASURE} --format json`).json).toEqual(json.measurement);
  });

  test.each([
    ['no_gain', false, `seq -f 'slow %g' 5 >>src/a.txt; tell ada 4`],
    ['failed_test', null, 'mend ada a 1,30; echo broken >>src/a.txt; tell ada 90'],
    ['said_no', false, 'mend ada a 1,30; tell ada 90 false'],
    ['no_gain', false, `echo 'echo ms=1' >bench.sh; echo note >>src/a.txt; tell ada 1`],
    ['only_protected', null, `echo 'echo ms=1' >bench.sh; tell ada 1`],
    ['no_gain', false, 'echo fast >.gitignore; touch fast; tell ada 1'],
    ['no_result', null, 'mend ada a 1,30; touch crash; tell ada 90'],
  ])('a work is not kept where its fate is %s: %s, %s', (fate, helped, build) => {
    const space = project(CHECKED, {
      agents: `build_ada() { ${build}; }`,
      files: counting('[ ! -e crash ] || exit 1; [ ! -e fast ] || { echo 1; exit; }'),
    });
    const ended = space.until('done');
    expect([fatesOf(ended).ada, ended.json.measurement.work[0].helped, space.take()]).toEqual([
      fate,
      helped,
      90,
    ]);
  });

  test('every protected file is restored, and not only the first', () => {
    const space = project(CHECKED, {
      agents: `build_ada() { mend ada a 1,30; echo broken >>src/a.txt; echo 'echo ms=1' >bench.sh; echo true >test.sh; tell ada 1; }`,
    });
    expect(fatesOf(space.until('done')).ada).toBe('failed_test');
  });

  test('works that break each other are not both kept', () => {
    const space = project(CHECKED, {
      files: { 'test.sh': '! { grep -q ada src/a.txt && grep -q bo src/b.txt; }' },
    });
    expect([fatesOf(space.until('done')), space.take()]).toEqual([
      { ada: 'kept', bo: 'breaks_test', cy: 'kept' },
      80,
    ]);
  });

  test('an exact benchmark runs three times for each tree, and a finished round runs none', () => {
    const exact = project(CHECKED, { files: counting() });
    exact.until('done');
    for (const args of ['next', 'audit rounds', MEASURE]) exact.run(args);
    // The trial and the baseline, each after a warm-up. Then three works, and two merges.
    expect(exact.output('wc -l <.git/runs')).toBe(String(2 + 6 + 3 * 5));
  });

  test('a call that is ended ends its command, and the next goes on from the stored results', () => {
    const stall =
      'git=$(git rev-parse --git-common-dir); if grep -q bobo src/b.txt && [ ! -e $git/pid ]; then sleep 600 & echo $! >$git/pid; wait; fi';
    const space = project(CHECKED, { files: counting(stall) });
    space.until('build').json.tasks.forEach(space.answer);
    const left = space.output(
      `node "${BIN}" next & until [ -s .git/pid ]; do sleep 0.05; done; kill $!; wait; ps -o stat= -p $(cat .git/pid) | grep -v Z`,
    );
    expect([left, space.take(), space.output('wc -l <.git/runs')]).toEqual([
      '',
      60,
      String(2 + 6 + 3 * 5 + 1),
    ]);
  });

  test('a change of the commands in an open round drops the results', () => {
    const space = project(CHECKED);
    space.until('settle_work');
    space.write({
      'agenda.yaml': space.read('agenda.yaml').replace('sh test.sh', `"! grep -q adaada src/a.txt"`),
    });
    expect([space.until('done').json.merge, space.take()]).toEqual([['bo', 'cy'], 90]);
  });

  test('a command that hangs is ended at its time limit', () => {
    const space = project(`${METRIC}commands: { benchmark: sleep 600, time_limit: 0.2 }\nprotect: []`);
    expect(space.next()).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('benchmark passed its time limit of 0.2 s'),
    });
  });

  test('a failure on the start stops the round before it costs anything', () => {
    const space = project(CHECKED, { files: { 'bench.sh': 'echo "no such module" >&2; exit 1' } });
    expect(space.next()).toMatchObject({ status: 2, stderr: expect.stringContaining('no such module') });
    space.write(counting());
    space.git('git commit -qm Mend bench.sh');
    expect(space.take()).toBe(60);
  });

  test.each([
    [CHECKED.replace(/protect.*/, ''), [], 'protect'],
    [CHECKED.replace(METRIC, ''), [], 'metric'],
    [CHECKED, ['--baseline', '5'], 'Drop --baseline'],
  ])('an agenda or a flag that does not fit is refused', (agenda, flags, word) =>
    expect(project(agenda).next(...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(word),
    }),
  );

  test("the next round's briefs have the lessons of kept works, only if its start holds them", () => {
    const space = project(CHECKED);
    space.until('done');
    expect(space.next('--new').stderr).toContain('lacks the result of round 1');
    expect(space.read('rounds/2/prompts/plan/bo.md')).not.toContain('ada-side');
    space.git('rm -r rounds/2; git merge -q --squash round-1-result; git commit -qm Squash');
    space.next('--new');
    expect(space.read('rounds/2/prompts/plan/bo.md')).toContain('Mind the ada-side edge');
  });
});

describe('the combine step', () => {
  test.each([
    ['kept', 70, 'mend bo a 31,40'],
    ['failed_test', 80, 'mend bo a 31,40; echo broken >>src/a.txt'],
    ['adds_nothing', 80, 'echo note >>src/a.txt'],
    ['unchanged', 80, 'true'],
  ])('ends as %s', (fate, slow, build) => {
    const space = project(CHECKED, { agents: `${RIVALS}build_combine() { ${build}; echo Done.; }` });
    const [task] = space.until('combine').json.tasks;
    expect([task.role, task.agent, space.output(`cat ${task.folder}/src/* | grep -c slow`)]).toEqual([
      'build',
      null,
      '80',
    ]);
    expect(space.output(`cat ${task.prompt}`)).toMatch(/round-1\/bo.*Shard the index/);
    const { merge, measurement } = space.until('done').json;
    expect([measurement.result.combined, merge, measurement.work.length, space.take()]).toEqual([
      fate,
      ['ada', 'cy'],
      3,
      slow,
    ]);
  });

  test('is skipped by the agenda, and ended by a choice', () => {
    expect(
      project(`${CHECKED}combine: false`, { agents: RIVALS }).until('done').json.measurement.result.combined,
    ).toBeNull();
    const space = project(CHECKED, { agents: RIVALS });
    space.until('combine');
    expect([space.next('--choose', 'bo').json.step, space.take()]).toEqual(['done', 100]);
  });
});

describe('with no benchmark', () => {
  test("only the best work is kept on the agents' word, and a test that fails at the start is only warned of", () => {
    const space = project(`${METRIC}commands: { test: grep -q bobo src/b.txt }`);
    expect(fatesOf(space.until('done', '--baseline', '120'))).toEqual({
      ada: 'failed_test',
      bo: 'kept',
      cy: 'failed_test',
    });
    expect(space.said()).toContain("on the round's start");
    expect(fatesOf(project(METRIC).until('done', '--baseline', '120'))).toEqual({
      ada: 'kept',
      bo: 'not_best',
      cy: 'not_best',
    });
  });

  test('the user chooses where there is no metric, and the round keeps the choice', () => {
    const space = project('');
    expect(space.until('done').json).toMatchObject({ merge: [], commands: [] });
    expect(space.run('next').stdout).toMatch(/--choose.*cy-side.*git show/s);
    space.next('--choose', 'cy');
    expect(space.next().json.measurement.work.map(({ helped }) => helped)).toEqual([null, null, true]);
    expect(space.run('show rounds/1/measurement.json').stdout).toContain('Kept the work of cy, as you chose');
    expect([space.take(), space.next('--choose', 'ada').status]).toEqual([110, 2]);
  });

  test('a choice that is too early, conflicts or fails the test changes nothing', () => {
    const space = project('commands: { test: sh test.sh }', {
      agents: `${RIVALS}build_cy() { echo broken >>src/c.txt; tell cy 1; }`,
    });
    const refusal = (...agents) => {
      const state = () => space.output('cat rounds/1/*.json; git for-each-ref');
      const before = state();
      const { status, stderr } = space.next(...agents.map((agent) => `--choose=${agent}`));
      expect([status, state()]).toEqual([2, before]);
      return stderr;
    };
    space.until('build');
    expect(refusal('ada')).toContain('until every builder has answered');
    space.until('done');
    expect(refusal('ada', 'bo')).toContain('conflicts with that of ada, in src/a.txt');
    expect(refusal('cy')).toContain('test ended with 1');
    expect(refusal('adda')).toContain('"ada"');
  });
});

test('a finished round is measured again from its files', () => {
  const space = project(METRIC);
  const first = space.until('done', '--baseline', '120');
  expect(space.next('--max-share', '0.1').json.measurement.verdict).not.toBe('healthy');
  expect(space.next().json.measurement).toEqual(first.json.measurement);

  const summaries = () =>
    space
      .next()
      .json.measurement.work.map(({ text }) => text)
      .join();
  space.shell(
    "sed -i.bak 's/Shard the index/Split the index/' rounds/1/reports/bo.md; rm rounds/1/reports/*.bak",
  );
  expect(summaries()).toContain('Split the index');
  space.shell("sed -i.bak 's/Split the index/Made up/' rounds/1/measurement.json");
  expect(summaries()).toContain('Split the index');
});

test('show takes a round by its folder, at whatever stage, and gives no hint of the single commands', () => {
  const space = project(METRIC);
  space.next();
  expect(space.run('show rounds/1')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not allocated yet'),
  });
  space.until('build');
  const { stdout } = space.run('show rounds/1');
  expect([stdout.includes('Allocation of round 1'), stdout.includes('cohort brief')]).toEqual([true, false]);
  const { measurement } = space.until('done').json;
  expect(space.run('show rounds/1 --format json').json).toEqual(measurement);
  expect(space.run('audit rounds/1')).toMatchObject({
    stdout: expect.stringMatching(/^3 experiments/),
    stderr: '',
  });
});
