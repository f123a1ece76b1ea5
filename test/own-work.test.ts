// Only an agent's own work counts as its changes.
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { readDiff } from '../src/changes/diff.js';
import { globMatcher } from '../src/changes/globs.js';
import { workspace } from './support/run.js';
import { expectValid } from './support/schemas.js';

const WORKTREES = "reports --changes 'wt/{agent}' --base main";
const OWN = ['api', 'ui', 'db'];

/** One of the cases, and then some more work. In each, ada worked on api, bo on ui and cy on db. */
function repository(name, more = '') {
  const space = workspace();
  const setup = space.shell(`source "${resolve('fixtures/cases/changes.sh')}" ${name}\n${more}`);
  expect(setup).toMatchObject({ status: 0 });
  const measured = (args = WORKTREES, from = '.') => {
    const { json, stderr } = space.shell(
      `cd ${from}; cohort measure "${space.root}/agenda.yaml" ${args} -o "${space.root}/m.json" --format json`,
    );
    expect(json, stderr).toBeDefined();
    expectValid('measurement', json);
    return {
      ...json,
      labels: json.axes[0].labels.map(({ actual }) => actual),
      codes: json.diagnostics.map(({ code }) => code),
    };
  };
  return { ...space, measured };
}

test.each([
  ['lock-file', OWN, []],
  ['own-pool', OWN, []],
  ['line-ends', OWN, []],
  ['shared-commit', OWN, ['shared_commits']],
  ['submodule', OWN, []],
  ['unmatched', [null, null, null], Array(3).fill('mostly_unmatched')],
])('case %s, from worktrees and from branches', (name, labels, codes) => {
  const { measured, shell } = repository(name);
  expect(measured()).toMatchObject({ labels, codes });
  shell(`[ -d wt/cy/db/engine ] && git -C wt/cy/db/engine commit -qam work && git -C repo/db/engine fetch -q "$PWD/wt/cy/db/engine" HEAD
    for agent in ada bo cy; do git -C wt/$agent add -A; git -C wt/$agent commit -qm work; git -C repo branch try/$agent $agent; done; rm -rf wt`);
  const state = () => shell('find repo -type f -exec cksum {} + | sort').stdout;
  const before = state();
  expect(measured("--branches 'try/{agent}' --base main", 'repo')).toMatchObject({ labels, codes });
  expect(state()).toBe(before);
});

test('generated, ignored and moved lines and the files of the round are left out, and show lists them', () => {
  const { measured, run } = repository(
    'lock-file',
    `echo 'changes: {ignore: ["*.snap"]}' >> agenda.yaml
    echo 'ui/gen.js linguist-generated' > wt/ada/.gitattributes; add wt/ada/ui/gen.js 50; add wt/ada/db/a.snap 50
    mv wt/ada/db/main.js wt/ada/db/moved.js; echo more >> wt/ada/db/moved.js
    { echo 'labels: {area: api}'; seq -f 'key%g: 1' 30; } > wt/ada/answer.yaml
    { echo 'labels: {app: web}'; seq -f 'key%g: 1' 30; } > wt/bo/deploy.yaml`,
  );
  const { labels, changes } = measured();
  expect(labels).toEqual(['api', 'config', 'db']);
  expect(changes[0].left_out.map(({ reason }) => reason).sort()).toEqual([
    'generated',
    'ignored',
    'lock_file',
    'moved',
    'round_file',
  ]);
  expect(run('show m.json --agent ada').stdout).toMatch(
    /db\/moved.js +1 +counted[^]*package-lock.json +900 +left out: a lock file/,
  );
});

test('upstream that was merged in is left out, though the base has moved on too', () => {
  const { measured } = repository(
    'lock-file',
    `git -C repo switch -qc upstream; add repo/db/up.js 120; save repo upstream
    git -C repo switch -q main; add repo/db/later.js 120; save repo later
    for agent in ada bo; do save wt/$agent work; git -C wt/$agent merge -q --no-edit upstream; git -C wt/$agent merge -q --no-edit main; done`,
  );
  expect(measured()).toMatchObject({ labels: OWN, codes: ['shared_commits'] });
});

test('HEAD is one commit for all, a merged branch says so, and a stale report gives no label', () => {
  const { measured, shell } = repository('line-ends', 'for agent in ada bo cy; do save wt/$agent work; done');
  expect(measured(WORKTREES.replace('main', 'HEAD')).labels).toEqual(OWN);
  shell('git -C repo merge -q ada; echo "{round: 1, status: done}" > reports/bo.yaml');
  expect(measured(`${WORKTREES} --round 2`)).toMatchObject({
    labels: [null, null, 'db'],
    codes: ['stale_file', 'nothing_beyond_base'],
  });
});

test('remote-tracking branches serve, an id may hold a slash, and the same patch is one idea', () => {
  const { measured } = repository(
    'lock-file',
    `printf 'agents: [team/ada, bo, cy]\\naxes: {idea: {from: text}}' > agenda.yaml
    mkdir wt/team reports/team; git -C repo worktree move ../wt/ada ../wt/team/ada; git -C repo branch -m ada team/ada
    echo 'summary: Alpha' > reports/team/ada.yaml; echo 'summary: Beta' > reports/bo.yaml
    for agent in team/ada bo; do seq -f 'total += weigh(item, %g)' 60 > wt/$agent/new.js; save wt/$agent "work of $agent"; done
    git clone -q repo clone`,
  );
  for (const { ideas } of [measured(), measured("../reports --branches '{agent}' --base main", 'clone')])
    expect(ideas.groups).toMatchObject([
      { joined_by: ['patches'], members: [{ agent: 'bo' }, { agent: 'team/ada' }] },
    ]);
});

test('every way to save a diff gives the same count', () => {
  const { shell } = repository(
    'lock-file',
    `cd wt/ada; rm ui/package-lock.json; add 'b/new file.js' 3; sed -i 1,2d db/main.js; save . $'work\\n\\n- a bullet'`,
  );
  const forms = [
    'diff main',
    'diff --color=always main',
    'diff --no-prefix main',
    'diff --src-prefix=old/ --dst-prefix=x/new/ main',
    'format-patch --stdout main',
    'show',
  ];
  const diffs = forms.map((form) => shell(`git -C wt/ada ${form}`).stdout);
  const bare = diffs[0].replace(/^@@.*/gm, '@@').replace(/^(diff|index|new file).*\n/gm, '');
  for (const diff of [
    ...diffs,
    bare,
    diffs[0].replaceAll('\n', '\r\n'),
    `Here:\n- it is\n\`\`\`diff\n${bare}\`\`\`\n- done\n`,
    Buffer.from(`\ufeff${diffs[0]}`, 'utf16le'),
  ])
    expect(
      readDiff(Buffer.from(diff)).map(({ path, added, removed }) => [path, added.length, removed.length]),
    ).toEqual([
      ['api/main.js', 8, 0],
      ['b/new file.js', 3, 0],
      ['db/main.js', 0, 2],
    ]);
});

test.each([
  '@@ -1,2 +1,2 @@\n-a\n',
  '@@ -1 +1 @@\n-a\n+b\n+c\n',
  '@@\n+a\n... (400 more lines)\n',
  '@@\n+a\nprose\n+b\n',
  '@@\n+a\n--- a/y\n+++ b/y\n',
  '@@\n+a\nOnly in new: big.js\n',
  '@@ -1 +1 @@\n-Subproject commit 1234567\n+Subproject commit 89abcde\n',
])('a diff that ends in %j cannot be counted in full', (rest) =>
  expect(readDiff(Buffer.from(`--- a/x\n+++ b/x\n${rest}`)).code).toBe('bad_diff'),
);

test('a diff of 100 MB is read within a 256 MiB heap', () => {
  const { shell } = workspace({ 'agenda.json': { axes: { area: { paths: { api: 'api' } } } } });
  const { json } =
    shell(`mkdir d; { printf -- '--- /dev/null\\n+++ b/api/x\\n@@ -0,0 +1,2500000 @@\\n'; seq -f '+const value = compute(é, %.0f); // x' 2500000; } > d/ada.diff
    NODE_OPTIONS=--max-old-space-size=256 cohort measure agenda.json --changes 'd/{agent}.diff' -o -`);
  expect(json.changes).toMatchObject([{ lines: 2_500_000 }]);
});

test.each([
  [['app/(admin)/**'], 'app/(admin)/page.tsx', true],
  [['app/(admin)/**'], 'app/admin/page.tsx', false],
  [['[!a]*.py'], 'src/b.py', true],
  [['[!a]*.py'], 'src/a.py', false],
  [['*.{js,ts}'], 'src/a.ts', true],
  [['./src'], 'src/a.ts', true],
  [['Src/**'], 'src/a.ts', false],
  [['src/**', '!src/gen/**'], 'src/gen/a.ts', false],
  [['src', '!src/gen', 'src/gen/keep.ts'], 'src/gen/keep.ts', true],
  [['!src/gen/**', 'src/**'], 'src/gen/a.ts', false],
  [['!src/gen/**', 'src/**'], 'src/a.ts', true],
  [['lib', '!*.test.ts', 'src'], 'src/a.test.ts', false],
  [['!src/gen/**', 'src/gen/keep.ts'], 'src/gen/keep.ts', true],
  [['app/[id]/**'], 'app/[id]/page.tsx', true],
  [['app/[[...slug]]'], 'app/[[...slug]]/page.tsx', true],
  [['(web|api)/**'], 'api/a.ts', true],
  [['(web|api)/**'], 'db/a.ts', false],
  [['*.@(js|ts)'], 'src/a.ts', true],
  [['src/!(gen)/**'], 'src/gen/a.ts', false],
  [['!(web|api)/**'], 'db/a.ts', true],
])('%j matches %s: %s', (globs, path, matches) => expect(globMatcher(globs)(path)).toBe(matches));
