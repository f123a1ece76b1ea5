import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from './support/run.js';
import { expectValid } from './support/schemas.js';

const PLANNED = { ada: 'model', bo: 'data', cy: 'docs', dee: 'tests' };
const AGENDA = {
  agents: Object.fromEntries(
    Object.entries(PLANNED).map(([agent, surface]) => [agent, { planned: { surface } }]),
  ),
  axes: {
    surface: {
      paths: {
        model: ['src/model/**'],
        data: ['src/**', '*.csv'],
        docs: 'docs',
        tests: ['test/**', '!test/golden/**'],
      },
    },
  },
};
const MEASURE = 'measure agenda.json reports --changes wt/{agent} --base main';

/** A repository with one worktree for each agent, in which each reports its planned surface. */
function repository(work) {
  const reports = Object.fromEntries(
    Object.entries(PLANNED).map(([agent, surface]) => [`reports/${agent}.json`, { labels: { surface } }]),
  );
  const space = workspace({
    'agenda.json': AGENDA,
    ...reports,
    '.gitignore': 'wt/\n*.log\n',
    'src/model/net.py': 'a\nb\nc\n',
    'docs/guide.md': 'one\ntwo\nthree\nfour\n',
    'docs/logo.png': '\0\u0001',
  });
  const setup = space.shell(`set -e; git init -qb main; git add -A; git commit -qm start
    for agent in ada bo cy dee; do git worktree add -q wt/$agent; done
    at() { cd "${space.root}/wt/$1"; mkdir -p test/golden src/data; }
    ${work}`);
  expect(setup).toMatchObject({ status: 0 });
  const labels = (args = MEASURE) =>
    space.run(`${args} --format json`).json.axes[0].labels.map(({ actual }) => actual);
  return { ...space, labels };
}

test('four reports of four surfaces, and one folder changed, is a collapse by drift', () => {
  const { run } = repository(`
    at ada; seq 5 >> src/model/net.py; git commit -qam committed
    at bo; seq 5 > src/model/staged.py; git add -A
    at cy; seq 5 >> src/model/net.py
    at dee; seq 5 > "src/model/café noir.py"; seq 99 > docs/ignored.log`);
  const { json, status } = run(`${MEASURE} --format json --fail-on-collapse`);
  expectValid('measurement', json);
  expect([status, json.verdict, json.axes[0].cause]).toEqual([1, 'collapsed', 'drift']);
  expect(json.axes[0].disputed).toEqual([
    { agent: 'bo', reported: 'data', observed: 'model', files: ['src/model/staged.py'] },
    { agent: 'cy', reported: 'docs', observed: 'model', files: ['src/model/net.py'] },
    { agent: 'dee', reported: 'tests', observed: 'model', files: ['src/model/café noir.py'] },
  ]);
  expect(run(MEASURE, { COLUMNS: '200' }).stdout).toContain(
    'dee reported tests (surface), but its changes are model: src/model/café noir.py.',
  );
});

test('the most lines win, a binary file or a pure rename is one, and the base may move on', () => {
  const { labels } = repository(`
    at ada; git mv docs/guide.md docs/moved.md; seq 2 > test/a
    at bo; mv docs/guide.md docs/moved.md; seq 2 > src/data/a
    at cy; head -c 9999 /dev/zero > src/model/weights; rm docs/guide.md
    at dee; touch -d 2001-01-01 docs/*; seq 1 > test/golden/deep.csv; seq 8 > test/golden/out
    cd ../..; seq 50 >> src/model/net.py; git commit -qam later`);
  expect(labels()).toEqual(['tests', 'data', 'docs', 'data']);
});

test('where the changes say nothing, neither the report nor the plan fills in', () => {
  const { run } = repository(`
    at ada; seq 2 > test/a; seq 2 > docs/a
    at bo; seq 2 > unmatched
    at cy; cd ../..; git worktree remove --force wt/cy; mkdir wt/cy; seq 9 >> docs/guide.md
    git worktree remove --force wt/dee`);
  const { axes, diagnostics } = run(`${MEASURE} --format json`).json;
  expect(axes[0].missing.map(({ reason }) => reason)).toEqual([
    'conflict',
    'no_label',
    'no_label',
    'no_label',
  ]);
  expect(diagnostics.map(({ code }) => code)).toEqual(['no_changes', 'no_changes', 'mostly_unmatched']);
});

test('changes label an agent with no report, and an idle agent stays idle', () => {
  const { run, labels } = repository(`
    at ada; seq 2 > test/a; at bo; seq 2 > test/a
    cd ../..; rm reports/ada.json; echo '{"status": "crashed"}' > reports/bo.json`);
  expect(labels().slice(0, 2)).toEqual(['tests', null]);
  expect(run(`${MEASURE} --format json`).json.missing_reports).toEqual([
    { agent: 'ada', reason: 'no_report' },
    { agent: 'bo', reason: 'not_built' },
    ...['cy', 'dee'].map((agent) => ({ agent, reason: 'not_built', found: 'unchanged' })),
  ]);
});

test('git writes nothing, and runs no program that a worktree configures', () => {
  const { root, shell, labels } = repository(`
    at ada; seq 5 >> docs/guide.md; touch -d 2001-01-01 src/model/net.py
    echo '* diff=x filter=a=b' > .gitattributes
    for key in diff.external diff.x.command diff.x.textconv filter.a=b.clean filter.a=b.process core.fsmonitor; do git config $key "touch $PWD/../../ran; cat"; done
    git config filter.a=b.required true`);
  const state = () => shell('find .git -type f -exec cksum {} + | sort').stdout;
  const before = state();
  expect(labels()[0]).toBe('docs');
  expect([existsSync(join(root, 'ran')), state()]).toEqual([false, before]);
});

test('diffs give the same labels as worktrees, with no git at hand', () => {
  const { labels, run, write } = repository(`
    mkdir diffs
    at ada; seq 3 > "docs/été x.md"; git mv src/model/net.py src/model/moved.py; git add -A; git diff main > ../../diffs/ada.patch
    at bo; printf -- '-- a\\n++ b\\n' > test/a; printf '\\0\\2' > docs/logo.png; git add -A; git commit -qm work; git format-patch --stdout main > ../../diffs/bo.patch
    at cy; cp src/model/net.py /tmp/cohort-$$; seq 2 >> src/model/net.py; diff -u --label src/model/net.py --label src/model/net.py /tmp/cohort-$$ src/model/net.py > ../../diffs/cy.patch || rm /tmp/cohort-$$
    cd ../..; : > diffs/dee.patch`);
  const fromDiffs = () =>
    run('measure agenda.json reports --changes diffs/{agent}.patch --format json', { PATH: '' }).json;
  expect(labels()).toEqual(['docs', 'tests', 'model', null]);
  expect(fromDiffs()).toMatchObject({
    diagnostics: [],
    axes: [{ labels: labels().map((actual) => ({ actual })) }],
  });

  write({ 'diffs/ada.patch': '--- a/docs/x\n+++ b/docs/x\n@@ -1,9 +1,9 @@\n-cut\n' });
  expect(fromDiffs().diagnostics).toMatchObject([{ code: 'bad_diff', file: 'ada.patch' }]);
});

test.each([
  [MEASURE.replace('main', 'mian'), {}, /base "mian" names no commit/],
  [MEASURE.replace('--base main', '--base=--output=x'), {}, /names no commit/],
  [MEASURE, { PATH: '' }, /git is not on the PATH/],
  [MEASURE.replace(' --base main', ''), {}, /needs --base/],
  [MEASURE.replace('/{agent}', ''), {}, /needs \{agent\}/],
])('%s cannot run', (args, env, message) => {
  expect(repository('').run(args, env)).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});
