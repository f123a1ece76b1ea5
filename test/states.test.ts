// Each branch gets its true state, and deleting the safe ones loses nothing.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { repository } from './support/repository.js';
import { runIn } from './support/run.js';
import { expectValid } from './support/schemas.js';

const SAFE = ['landed', 'empty', 'contained'];
const SQUASH = 'squash() { git merge -q --squash "$1" >/dev/null; git commit -qm "${2:-Squash} (#12)"; }\n';
const [, CLEAN_UP] = /## Clean up.*?```sh\n(.*?)```/s.exec(readFileSync('docs/audit.md', 'utf8'));
const statesOf = ({ json }) => Object.fromEntries(json.branches.map(({ id, state }) => [id, state]));

test.each([
  [
    'a squash that was edited later',
    `branch a a.js One; git switch -q a; commit a.js Two; git switch -q main; squash a; commit a.js Three`,
    { a: 'landed' },
  ],
  [
    'a merge and a fast-forward',
    `branch a a.js One; git merge -q a; branch b b.js Two; git merge -q --no-ff --no-edit b`,
    { a: 'landed', b: 'landed' },
  ],
  ['a cherry-pick', `branch a a.js One; commit b.js Two; git cherry-pick a >/dev/null`, { a: 'landed' }],
  [
    'a squash that was reverted',
    `branch a a.js One; squash a; git revert --no-edit HEAD >/dev/null`,
    { a: 'open' },
  ],
  [
    'work after a squash',
    `branch a a.js Pool; squash a; git switch -q a; commit b.js Crop; git switch -q main`,
    { a: 'open' },
  ],
  [
    'no change',
    `git branch a; git switch -qc b; git commit -qm Plan --allow-empty; git switch -q main`,
    { a: 'empty', b: 'empty' },
  ],
  [
    'a stack',
    `branch a a.js One; git switch -qc b a; commit b.js Two; git switch -q main`,
    { a: 'contained', b: 'open' },
  ],
  [
    'a stack whose upper branch takes a file back',
    `branch a a.js One; git switch -qc b a; git rm -q a.js; commit b.js Two; git switch -q main`,
    { a: 'open', b: 'open' },
  ],
  [
    'a change of indentation alone',
    `git switch -qc a; echo '  x' >x.py; git add x.py; git commit -qm Nest; git switch -q main; echo x >x.py; git add x.py; git commit -qm Flat`,
    { a: 'open' },
  ],
  [
    'releases, a backport and a site',
    `branch release/1.0 VERSION One; commit b.js Two; git switch -qc mend release/1.0; commit c.js Three; git switch -q --orphan site; commit index.html Site; git switch -q main`,
    { 'release/1.0': 'long_lived', mend: 'long_lived', site: 'long_lived' },
  ],
  [
    'work on an integration branch',
    `branch develop a.js Begin; git switch -qc b develop; commit b.js Crop; git switch -q main`,
    { develop: 'long_lived', b: 'open' },
  ],
])('%s', (_, script, states) => {
  const audited = repository(SQUASH + script).run('audit --format json');
  expectValid('audit', audited.json);
  expect(statesOf(audited)).toEqual(states);
});

test('of equal patches one stays, and all count toward the gate', () => {
  const same = (name) =>
    `git switch -qc ${name} main; seq 9 >page.js; git add -A; git commit -qm 'By ${name}'`;
  const audited = repository(`${['a', 'b', 'c'].map(same).join('\n')}\ngit switch -q main`).run(
    'audit --fail-on-collapse --format json',
  );
  expect([audited.status, Object.values(statesOf(audited)).sort()]).toEqual([
    1,
    ['contained', 'contained', 'open'],
  ]);
});

test('a repeat names the one to keep, with the reason, and a row of TSV says all of it', () => {
  const { run, shell } = repository(`
    git switch -qc first; git commit -qm 'Stream the export' --allow-empty
    branch second a.js 'Stream the export' 2; branch third b.js 'Stream the export' 3`);
  const [second, third] = shell('git rev-parse second third').stdout.split('\n');
  expect(run('audit --format json').json.branches.find(({ id }) => id === 'third').kept_for).toBeDefined();
  const rows = run('audit --format tsv')
    .stdout.split('\n')
    .map((row) => row.split('\t'));
  expect(rows.find(([id]) => id === 'second').slice(2)).toEqual([
    'third',
    'repeat',
    second,
    'refs/heads/second',
  ]);
  expect(rows.find(([id]) => id === 'third').slice(2)).toEqual(['', 'open', third, 'refs/heads/third']);
});

test('bumps of different packages are no repeats', () => {
  const bump = (name) => `branch ${name} ${name}.yml 'chore(deps): bump actions/${name} from 4 to 5'`;
  const { json } = repository(['checkout', 'setup-go', 'setup-java'].map(bump).join('\n')).run(
    'audit --format json',
  );
  expect(json.experiments.map(({ repeats }) => repeats)).toEqual([null, null, null]);
});

describe('in a clone', () => {
  function clone(script, inClone, flags = '') {
    const { root, git } = repository(script);
    git(`git clone -q ${flags} file://${root} copy; cd copy\n${inClone}`);
    return runIn(`${root}/copy`, 'audit --format json');
  }

  test('a pushed branch is not contained in a local one', () => {
    const audited = clone('branch lower a.js One', 'git switch -qc upper origin/lower; commit b.js Two');
    expect(SAFE).not.toContain(statesOf(audited).lower);
  });

  test('one name on two remotes is two branches, and a merge ref is none', () => {
    const more = `branch x b.js Two; git update-ref refs/remotes/fork/perf x; git update-ref refs/remotes/pull/1/merge x; git branch -qD x`;
    expect(
      clone('branch perf a.js One', more)
        .json.branches.flatMap(({ refs }) => refs)
        .sort(),
    ).toEqual(['refs/remotes/fork/perf', 'refs/remotes/origin/perf']);
  });

  test('a local branch that is behind hides nothing', () => {
    expect(clone('branch perf a.js One', 'git branch perf main').json.experiments).toMatchObject([
      { text: 'One' },
    ]);
  });

  test('a shallow history is refused, with the fetch that mends it', () => {
    expect(clone('commit a.js One', '', '--depth 1')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('git fetch'),
    });
  });
});

test('reverts are known as hosts write them, and not where they are only mentioned', () => {
  const { json } = repository(`
    git tag start; branch pool pool.js 'Pool the sockets'
    git merge -q --no-ff -m 'Merge pull request #1 from team/pool' pool; git revert -m 1 --no-edit HEAD >/dev/null
    commit shard.js 'Shard the index (#2)'; git rm -q shard.js; git commit -qm 'Undo it (#3)' -m 'Reverts team/shop#2'
    commit lexer.js 'feat: inline the lexer'; git rm -q lexer.js; git commit -qm 'revert: feat: inline the lexer'
    commit font.js $'Subset the fonts (#4)\\n\\n* Revert "debug log"\\n\\nThis reverts commit 1234567abcdef.'
  `).run('audit --commits start..main --format json');
  expect(json.experiments.map(({ text, outcome }) => `${/^\w+/.exec(text)} ${outcome}`).sort()).toEqual([
    'Pool not_helped',
    'Shard not_helped',
    'Subset null',
    'feat not_helped',
  ]);
});

test("a pull request's state is its outcome", () => {
  const pulls = ['MERGED', 'OPEN', 'CLOSED'].map((state, at) => ({
    number: at + 1,
    title: `Change ${state}`,
    state,
  }));
  const { json } = repository('', { 'pulls.json': pulls }).shell('cohort audit - --format json <pulls.json');
  expect(json.experiments.map(({ outcome }) => outcome)).toEqual(['landed', 'in_progress', null]);
});

test("the manual's script deletes the safe branches, and none at which an agent may be at work", () => {
  const { shell } = repository(`${SQUASH}
    git branch old-empty
    for name in landed busy moved; do branch $name $name.js "Add $name"; squash $name; done
    git worktree add -q wt busy; git branch fresh-empty; branch open open.js 'Pool the sockets'
    git reflog expire --expire=now refs/heads/old-empty`);
  // One branch moves on between the audit and the deletion.
  const racing = `real=$(declare -f cohort); eval "real_$real"
    cohort() { local rows; rows=$(real_cohort "$@"); git branch -qf moved open; echo "$rows"; }`;
  shell(`${racing}\n${CLEAN_UP}`);
  expect(shell('git branch --format "%(refname:short)"').stdout.split('\n').join(' ')).toBe(
    'busy fresh-empty main moved open ',
  );
});

test("the manual's script deletes on origin too, unless someone has pushed since", () => {
  const { shell } = repository(`${SQUASH}
    for name in landed moved; do branch $name $name.js "Add $name"; squash $name; done
    branch open open.js 'Pool the sockets'; git clone -q . copy; git branch -qf moved open`);
  shell(`cd copy\n${CLEAN_UP}`);
  expect(shell('git branch --format "%(refname:short)"').stdout).toBe('main\nmoved\nopen\n');
});

// Every change adds one line that no other has, so a change survives where its line does.
test('deleting every landed, empty and contained branch loses no change', () => {
  const name = fc.constantFrom('a', 'b', 'c', 'd');
  const anywhere = fc.constantFrom('main', 'a', 'b', 'c', 'd');
  const step = fc.oneof(
    { weight: 4, arbitrary: fc.tuple(fc.constant('add'), anywhere, fc.constantFrom('x', 'y', 'z')) },
    { weight: 2, arbitrary: fc.tuple(fc.constant('fork'), name, anywhere) },
    {
      weight: 3,
      arbitrary: fc.tuple(
        fc.constantFrom('squash', 'merge', 'pick'),
        fc.constantFrom('main', 'main', 'a', 'b'),
        name,
      ),
    },
    { weight: 1, arbitrary: fc.tuple(fc.constant('revert'), anywhere) },
  );
  const commands = {
    add: (at, file) => `sed -i "${((at * 7) % 40) + 1}a line-${at}" ${file}; git commit -qam "Add ${at}"`,
    fork: (_, from) => `git reset -q --hard ${from}`,
    squash: (at, other) => `git merge -q --squash ${other} && git commit -qm "Squash ${at}"`,
    merge: (_, other) => `git merge -q --no-ff --no-edit ${other}`,
    pick: (_, other) => `git cherry-pick -m 1 ${other}`,
    revert: () => '[ $(git rev-list --count HEAD) -gt 2 ] && git revert -m 1 --no-edit HEAD',
  };
  const seen = new Set();
  const check = (steps) => {
    const script = steps.map(
      ([what, on, other], at) =>
        `git switch -q ${on}; { ${commands[what](at, other)}; } &>/dev/null || git reset -q --hard`,
    );
    const { run, shell } = repository(`
      for file in x y z; do seq 40 >$file; done; git add -A; git commit -qm Files
      for name in a b c d; do git branch $name; done
      ${script.join('\n')}
      git switch -q main`);
    const linesIn = (ref) => shell(`git grep -h line- ${ref}`).stdout.split('\n').filter(Boolean);
    const { branches } = run('audit --format json').json;
    const kept = ['main', ...branches.filter(({ state }) => !SAFE.includes(state)).map(({ id }) => id)];
    const surviving = new Set(kept.flatMap(linesIn));
    for (const { id, state } of branches.filter((one) => SAFE.includes(one.state))) {
      seen.add(state);
      const own = shell(`git diff main...${id} | sed -n 's/^+line-/line-/p'`)
        .stdout.split('\n')
        .filter(Boolean);
      expect(
        own.filter((line) => !surviving.has(line)),
        `${id} is ${state}`,
      ).toEqual([]);
    }
  };
  fc.assert(fc.property(fc.array(step, { minLength: 8, maxLength: 16 }), check), {
    seed: 32,
    numRuns: Number(process.env.RUNS ?? 20),
    endOnFailure: true,
  });
  expect([...seen].sort()).toEqual(SAFE.toSorted());
});
