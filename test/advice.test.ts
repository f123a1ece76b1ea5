// Following an audit's advice loses no work, and a reviewer can ask about one branch.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { repository } from './support/repository.js';
import { expectValid } from './support/schemas.js';
import { JUDGE } from './support/works.js';

const HELPERS = `
lines() { seq -f "export const $1%g = $1Step($1Input, '$1');" $2; }
save() { git add -A; git commit -qm "$1"; }
on() { git switch -q $1 2>/dev/null || git switch -qc $1 \${2:-main}; }
squash() { on main; git merge -q --squash $1 >/dev/null; save "$2 (#1)"; }
twins() { for name; do on $name $from; { lines cache 30; echo "// $name"; } >cache.js; save 'Cache harbour lookups'; done; on main; }
lines core 20 >core.js; save 'Add the core'
`;

function audited(script, ...flags) {
  const space = repository(HELPERS + script);
  const result = space.run(['audit', '--format', 'json', ...flags]);
  expectValid('audit', result.json);
  return {
    ...space,
    ...result,
    branches: Object.fromEntries(result.json.branches.map((branch) => [branch.id, branch])),
  };
}

describe('a branch that landed in part', () => {
  test.each([
    ['it pushed after the squash', ''],
    ['it merged the base back first', 'git merge -q --no-edit main'],
  ])('is judged by what is left, where %s', (_, between) => {
    const { branches, run } =
      audited(`on agent; lines chart 40 >chart.js; save 'Build the tide chart'; squash agent 'Build the tide chart'
      on agent; ${between}
      lines login 12 >login.js; save 'Require a login'; on main`);
    expect(branches.agent).toMatchObject({ state: 'open', landed_part: { left: ['Require a login'] } });
    expect(run('audit').stdout).toMatch(/landed up to.*Require\s+a\s+login/s);
  });

  test('is a repeat where what is left is one', () =>
    expect(
      audited(
        `on lower; lines chart 40 >chart.js; save 'Build the tide chart'; from=lower twins upper; squash lower Chart; twins rival`,
      ).branches.upper,
    ).toMatchObject({ state: 'repeat', of: 'rival' }));
});

test.each([
  [
    'a branch is no repeat of its own revert',
    `on batch; sed '1,6s/coreStep/coreBatch/' core.js >x; mv x core.js; save 'Batch the heights'; on main; git merge -q --no-ff batch -m Merge
      on undo; git revert -m1 -n HEAD; save 'Revert "Batch the heights"'; on main; git merge -q --no-ff undo -m Merge; git branch -qD undo`,
    { batch: { state: 'open' } },
  ],
  [
    'nothing is contained in a repeat',
    `on lower; lines sheet 6 >sheet.js; save 'Export the readings'; from=lower twins upper; git branch copy upper; commit README More; twins rival`,
    {
      lower: { state: 'open' },
      upper: { state: 'repeat', of: 'rival' },
      copy: { state: 'repeat', of: 'rival' },
    },
  ],
  [
    'nothing is contained where it was taken back',
    `on lower; lines retry 5 >>core.js; save Retry; on upper lower; git revert --no-edit HEAD; lines units 9 >>core.js; save Units; on main`,
    { lower: { state: 'open' }, upper: { state: 'open' } },
  ],
  [
    'an outdated branch is not the one to keep, and a rename outdates nothing',
    `on moved; echo more >>README; save Tell; twins fresh late; on late; echo '// x' >>core.js; touch cache.test.js; save 'Cache harbour lookups'
      on main; git rm -q core.js; git mv README README.md; save 'Remove the core'`,
    {
      late: { outdated: true, state: 'repeat' },
      fresh: { kept_for: 'not_outdated' },
      moved: expect.not.objectContaining({ outdated: true }),
    },
  ],
  [
    'only an edit is outdated by a deletion, and not a branch that deletes the file too',
    `on tidy; git rm -q core.js; lines units 9 >units.js; save 'Replace the core'; on main; git rm -q core.js; save 'Remove the core'`,
    { tidy: expect.not.objectContaining({ outdated: true }) },
  ],
  ...['git revert --no-edit HEAD; WORK; on develop', 'WORK; on develop; git revert --no-edit HEAD'].map(
    (order) => [
      'a revert in a release unlands no other branch',
      `on develop; lines risk 5 >risk.js; save Risk; ${order.replace('WORK', 'on sun develop; lines sun 8 >sun.js; save Sunrise')}
      git merge -q --no-ff sun -m Merge; on main; git merge -q --no-ff develop -m Release`,
      { sun: { state: 'landed' } },
    ],
  ),
  [
    'deployment branches are long-lived',
    'for name in qa uat preprod preview v1-stable graphite-base/12; do git branch $name; done',
    Object.fromEntries(
      ['qa', 'uat', 'preprod', 'preview', 'v1-stable', 'graphite-base/12'].map((id) => [
        id,
        { state: 'long_lived' },
      ]),
    ),
  ],
])('%s', (_, script, expected) => expect(audited(script).branches).toMatchObject(expected));

test('every branch that is settled as a landed idea repeats the commit', () => {
  const { write, run } =
    audited(`on near; lines memo 9 >>core.js; save 'Memoise it'; on far; lines remember 9 >far.js; save 'Remember answers'
    on main; { lines cache 9; cat core.js; } >x; mv x core.js; save 'Add a cache'`);
  write({ '.git/judge.cjs': JUDGE });
  const { branches } = run(['audit', '--format', 'json', '--judge', 'node .git/judge.cjs']).json;
  expect(branches).toMatchObject(
    Array(2).fill({ state: 'repeat', of: expect.stringMatching(/^[\da-f]{40}$/) }),
  );
});

describe('--fail-on-repeat', () => {
  test.each([
    ['the one to keep, detached', 1, 'twins one two; git switch -q --detach one; git branch -qD one'],
    ['an equal patch', 1, 'twins two; on one; git cherry-pick -n two; save Other'],
    ['a repeat of a landed commit', 1, 'twins one two; squash two Cache; git branch -qD two; on one'],
    [
      'the lower part of a stack that repeats',
      1,
      'twins one two; on top one; lines sun 200 >sun.js; save Sunrise; on one',
    ],
    [
      "CI's merge commit of a repeat",
      1,
      'twins one two; git switch -q --detach; git merge -q --no-ff one -m Merge',
    ],
    [
      "CI's merge commit",
      0,
      'twins one; git branch alias one; git switch -q --detach; git merge -q --no-ff one -m Merge',
    ],
    ['a stack', 0, `twins one; on two one; sed 1d cache.js >x; mv x cache.js; save 'Cache harbour lookups'`],
    ['the base itself', 0, 'twins one two'],
  ])('on %s is exit %d', (_, status, script) => {
    const result = audited(script, '--branches', 'HEAD', '--base', 'main', '--fail-on-repeat');
    expect([
      result.status,
      Object.keys(result.branches).length,
      /same work as (two|the commit)/.test(result.stderr),
    ]).toEqual([status, 1, status === 1]);
  });

  test('asks a judge only about the picked branch and those near it, by their subjects', () => {
    const { write, run, read } = audited(`twins one two; on one; echo '// x' >>cache.js; save 'Tune it

A long body.'
      for word in font socket shard; do on $word; lines $word 9 >$word.js; save "Rework $word"; done; on main`);
    write({ '.git/judge.cjs': JUDGE });
    run(['audit', '--branches', 'one', '--judge', 'node .git/judge.cjs']);
    expect(read('.git/prompts').match(/"text": "[^"]*"/g)).toEqual([
      '"text": "Cache harbour lookups"',
      '"text": "Cache harbour lookups\\nTune it"',
    ]);
  });
});

test("the manual's script spares what is listed, rebased or empty on the remote, and can be undone", () => {
  const [, script] = /## Clean up.*?```sh\n(.*?)```/s.exec(readFileSync('docs/audit.md', 'utf8'));
  const { shell } = repository(`${HELPERS} git branch blue $(git rev-list --max-parents=0 HEAD)
    for name in listed rebased "it's\\$(odd)"; do on "$name"; lines "x\${#name}" 3 >"\${#name}.js"; save Add; squash "$name" Add; done
    git clone -q . .git/copy; cd .git/copy; echo listed >keep-branches.txt
    git switch -q rebased; GIT_SEQUENCE_EDITOR='echo break >' git rebase -qi HEAD~; git reflog expire --expire=now --all`);
  const names = () => shell('git branch --format "%(refname:short)" | tr "\\n" " "').stdout;
  const before = names();
  const restoring = shell(`cd .git/copy\n${script}`).stdout;
  expect(names()).toBe('blue listed main rebased ');
  shell(`cd .git/copy\n${restoring}`);
  expect(names()).toBe(before);
});
