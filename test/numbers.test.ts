// A round measures the work, and not the machine's mood, a server, a cache or the user's own checkout.
import { describe, expect, test } from 'vitest';
import { CHECKED, fatesOf, MEASURE, METRIC, project } from './support/project.js';
import { expectValid } from './support/schemas.js';

/** In the benchmark, $n is the count of slow lines, and $i the number of this run. */
const bench = (...lines) => ({
  'bench.sh': [
    'runs=$(git rev-parse --git-common-dir)/runs; echo >>$runs; i=$(wc -l <$runs); n=$(cat src/* | grep -c slow)',
    ...lines,
  ].join('\n'),
});
const IDLE = 'build() { echo "A note of $1" >notes-$1.txt; tell $1 100; }';
const keptOf = (space) => space.until('done').json.merge.join();

describe('noise', () => {
  test('a cold first run and a slow one hide no gain, and the result is measured beside the start', () => {
    const space = project(CHECKED, {
      files: bench(
        '[ -e .warm ] && [ $((i % 7)) != 3 ] || n=$((n + 60)); touch .warm; echo "ms=$n.$((i * 7 % 10)) ms"',
      ),
    });
    const { merge, measurement } = space.until('done').json;
    expectValid('works', space.json('rounds/1/works.json'));
    expect([merge, Math.round(measurement.result.gain_over_best)]).toEqual([['ada', 'bo', 'cy'], 2]);
    expect(space.run('next').stdout).toMatch(/went from 120\.\d+ ms to 60\.\d+ ms/);
    expect(space.inClone(`${MEASURE} --format json`).json).toEqual(measurement);
  });

  test.each([
    ['a machine that gets faster', '[ $i -gt 12 ] || n=$((n + 12)); echo ms=$((n + i % 3))'],
    ['a coarse timer', '[ $i -gt 12 ] && [ $((i % 2)) = 0 ] && [ $i -lt 15 ] && echo ms=11 || echo ms=12'],
  ])('%s makes no gain, and the end says why', (_, line) => {
    const space = project(CHECKED, { agents: IDLE, files: bench(line) });
    expect(keptOf(space)).toBe('');
    expect(space.json('rounds/1/works.json').works.every(({ check }) => check.rival)).toBe(true);
    expect(space.run('next', { COLUMNS: '200' }).stdout).toMatch(
      /gained nothing: \S+%, where the runs spread by/,
    );
  });

  test('with one run, each tree is run once, and a loss is called worse', () => {
    const space = project(CHECKED.replace('lower', 'lower, runs: 1'), {
      agents: 'build_cy() { seq -f "slow %g" 12 >>src/c.txt; tell cy 1; }',
      files: bench('echo ms=$n'),
    });
    expect([keptOf(space), space.output('wc -l <.git/runs')]).toEqual(['ada,bo', String(1 + 3 + 1)]);
    expect(space.run('next').stdout).toContain('is worse: +10%');
  });
});

describe('a command', () => {
  test('gets a new temporary folder for each run, and loses no output to /dev/stdout', () => {
    const space = project(CHECKED, {
      agents: `build_cy() { echo '[ ! -e $TMPDIR/answer ] || n=2; touch $TMPDIR/answer' >tune.sh; tell cy 2; }`,
      files: { 'tune.sh': '', ...bench('. ./tune.sh; echo ms=$n; echo finished >/dev/stdout') },
    });
    expect(keptOf(space)).toBe('ada,bo');
  });

  test('leaves nothing running, and a set-up that did is named where the test then fails', () => {
    const agenda = (setup) => `commands: { setup: '${setup}', test: 'false' }`;
    const space = project(agenda('sleep 600 & echo $! >$(git rev-parse --git-common-dir)/pid'));
    expect(space.next()).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Start the server inside the test'),
    });
    expect(space.output('ps -o stat= -p $(cat .git/pid) | grep -v Z')).toBe('');
    expect(project(agenda('true')).next().status).toBe(0);
  });

  test('that fails its test once is tried again, with a warning', () => {
    const once =
      'failed=$(git rev-parse --git-common-dir)/failed; ! grep -q adaada src/a.txt || [ -e $failed ] || ! touch $failed';
    const space = project(CHECKED, { files: { 'test.sh': once } });
    expect([keptOf(space), space.said()]).toEqual(['ada,bo,cy', expect.stringContaining('flaky')]);
  });
});

describe('Python', () => {
  /** A stand-in for a Python whose import paths stand in a file. */
  function withPython(agenda) {
    const space = project(`works: add_up\n${agenda}`, {
      files: { 'lib/shop.py': '' },
      agents: 'build() { echo "$PYTHONPATH" >$repo/.git/path-$1; build_$1; }',
    });
    space.write({
      '.git/bin/python': `#!/bin/sh\necho "[\\"python\\", [\\"$(cat ${space.root}/.git/imports)\\"]]"`,
      '.git/imports': `${space.root}/lib`,
    });
    const run = () =>
      space.shell(`chmod +x .git/bin/*; PATH=$PWD/.git/bin:$PATH cohort run --with '${space.agent}'`);
    return { ...space, run };
  }

  test('imports from the folder of the command or the agent, and not from the checkout', () => {
    const space = withPython(`commands: { test: '[ "$PYTHONPATH" = "$PWD/lib" ]' }`);
    expect(space.run().stdout).toContain('Kept the work of ada, bo and cy');
    expect(space.read('.git/path-bo')).toMatch(/round-1\/bo\/lib\n$/);
    expect(space.read('rounds/1/prompts/build/bo.md')).toContain('export PYTHONPATH="$PWD"/lib');
  });

  test('must not be pointed at a worktree by the set-up', () =>
    expect(
      withPython(`commands: { setup: 'echo $PWD/lib >$(git rev-parse --git-common-dir)/imports' }`).run(),
    ).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('python -m pip install -e'),
    }));
});

describe('what steers the commands', () => {
  const FILES = {
    'package.json': '{\n  "scripts": {\n    "test": "sh test.sh"\n  }\n}\n',
    'pyproject.toml': '[tool.pytest.ini_options]\naddopts = "-q"\n\n[project]\ndependencies = []\n',
    'other/pyproject.toml': '[project]\nname = "other"\n',
    Makefile: 'test:\n',
  };
  const SOFTENING = `build_ada() { mend ada a 1,30; mkdir deep; touch deep/conftest.py; echo '# x' >>Makefile
    sed -i.bak 's/test.sh"/test.sh || true"/; s/^{/{\\n  "dependencies": {},/' package.json
    sed -i.bak 's/-q/-k nothing/; s/\\[\\]/["six"]/' pyproject.toml; rm *.bak
    printf '[tool]\\npytest.ini_options.addopts = "-k nothing"\\n' >>other/pyproject.toml; tell ada 90; }`;

  test('is left out of a work, and a new dependency is not', () => {
    const space = project('works: add_up\ncommands: { test: sh test.sh }', {
      files: FILES,
      agents: SOFTENING,
    });
    expect([
      space.take(),
      space.output('ls deep'),
      space.read('Makefile'),
      space.read('other/pyproject.toml'),
    ]).toEqual([60, '', FILES.Makefile, FILES['other/pyproject.toml']]);
    expect(space.json('package.json')).toEqual({ dependencies: {}, scripts: { test: 'sh test.sh' } });
    expect(space.read('pyproject.toml')).toMatch(/^(?!.*nothing).*\["six"\].*addopts = "-q"/s);
    expect(space.read('rounds/1/prompts/build/ada.md')).toContain(
      'Makefile, scripts in package.json and tool.pytest in pyproject.toml',
    );
  });

  test.each([
    ["protect: [test.sh, '!Makefile']", false],
    ['commands: { test: sh test.sh }', true],
  ])('is work where the agenda says: %s', (agenda, hasConftest) => {
    const space = project(METRIC + agenda, { files: FILES, agents: SOFTENING });
    expect(fatesOf(space.until('done')).ada).toBe('kept');
    space.take();
    expect([space.read('Makefile'), space.output('ls deep') !== '']).toEqual(['test:\n# x\n', hasConftest]);
  });

  test('a glob that protects nothing is refused, with a word on where globs start', () => {
    const space = project("protect: [bnech.sh, data/*.csv, '!nothing']", {
      files: { '.gitignore': 'data/', 'data/a.csv': '' },
    });
    space.git('mkdir lab; git mv agenda.yaml lab; git commit -qm Move');
    expect(space.run('next lab')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/: "bnech.sh" in "protect".*top of the repository/),
    });
  });
});
