// A round loses nothing of the user's, and leaks nothing.
import { describe, expect, test } from 'vitest';
import { possibleKeys, valuesInEnvironment, valuesInFile } from '../src/changes/keys.js';
import { fatesOf, project } from './support/project.js';
import { BIN } from './support/run.js';

/** `extra` is what ada does before her work. */
const round = (extra = ':', { agenda = '', agents = '', ...options } = {}) =>
  project(`works: add_up\n${agenda}`, {
    ...options,
    agents: `build_ada() { { ${extra}\n} >&2; mend ada a 1,30; tell ada 90; }\n${agents}`,
  });

test('a round that has only chosen its prefix keeps it from a second agenda', () => {
  const { git, run, read, output } = round();
  git(
    `mkdir one two; cp agenda.yaml two; git mv agenda.yaml one; echo 'commands: { setup: sh typo.sh, test: "true" }' >>one/agenda.yaml; git add -A; git commit -qm Two`,
  );
  expect([run('next one').status, run('next two').status]).toEqual([2, 0]);
  const others = output('git for-each-ref | grep round-1-2');
  git('echo true >typo.sh; git add typo.sh; git commit -qm Mend');
  expect(run('next one').status).toBe(0);
  expect(['one', 'two'].map((name) => JSON.parse(read(`${name}/rounds/1/round.json`)).git.branches)).toEqual([
    'round-1',
    'round-1-2',
  ]);
  expect(output('git for-each-ref | grep round-1-2')).toBe(others);
});

test("a finished round from another clone offers to remove no worktree of this clone's round", () => {
  const { until, git, run } = round();
  until('done');
  git(
    `mkdir other; cp -r rounds ideas.yaml agenda.yaml other; sed -i.bak 's/"claim": "/&other/' other/rounds/1/round.json`,
  );
  expect([run('next other --format json').json.commands, run('next other --choose ada').status]).toEqual([
    [],
    2,
  ]);
});

describe("the user's stash", () => {
  const stash = (name, script) => `${script}; git stash push -qu -m ${name}`;

  test('is put back once and in its order, and is in no work', () => {
    const space = round(
      'git stash pop -q stash@{2}; git stash pop -q; git gc -q --prune=now; echo own >>README',
    );
    space.git(
      [
        stash('old', 'echo private >draft.txt'),
        stash('middle', 'echo private >>src/c.txt'),
        stash('new', 'echo private >>README'),
      ].join('\n'),
    );
    const list = () => space.output('git stash list --format="%H %gs"');
    const before = list();
    expect([space.take(), list(), space.output('grep -rl private . --exclude-dir=.git')]).toEqual([
      60,
      before,
      '',
    ]);
    space.git(
      space
        .said()
        .match(/test "\$\(git.*/g)
        .join('\n'),
    );
    space.next();
    expect(list()).toMatch(/^\w+ On main: middle$/);
  });

  test('is put back after the combiner too', () => {
    const space = round(':', {
      agents:
        'build_bo() { mend bo a 21,40; tell bo 1; }; build_combine() { git stash pop -q >&2; mend bo a 31,40; echo Done.; }',
    });
    space.git(stash('draft', 'echo private >>README'));
    expect([space.take(), space.output('git stash list'), space.read('README')]).toEqual([
      70,
      'stash@{0}: On main: draft',
      'Start README\n',
    ]);
  });

  test('takes nothing from a work that edits the same lines in its own way', () => {
    const space = round();
    space.git(stash('draft', `sed -i.bak '2s/slow/draft/' src/a.txt; rm src/*.bak`));
    expect([space.take(), space.said().includes('stash')]).toEqual([60, false]);
  });
});

test('a branch that an agent moved is named, with the command that moves it back', () => {
  const space = round('git switch -q release; git commit -qm Oops --allow-empty; git switch -q -');
  space.git('git branch release');
  space.until('done');
  space.git(/git update-ref.*/.exec(space.said())[0]);
  expect(space.output('git rev-parse release')).toBe(space.output('git rev-parse main'));
});

test("an agent's garbage collection stops nothing, and a finished round holds only what it may need", () => {
  const space = round('echo more >>bench.sh; git gc -q --prune=now', {
    agenda: 'commands: { setup: echo made >lock.txt }\nprotect: [bench.sh]',
  });
  space.until('done');
  space.git('git reflog expire --expire=now --all; git gc -q --prune=now');
  expect([
    space.output('git for-each-ref refs/cohort/round-1-held'),
    space.take('--choose', 'bo', '--choose', 'ada'),
  ]).toEqual(['', 70]);
});

test('a large new file is left out and spared, unless a filter takes it or it was only moved', () => {
  const large = (name, letter) => `head -c 10000001 /dev/zero | tr '\\0' ${letter} >${name}`;
  const space = round(`${large('perf.data', 'a')}; ${large('model.bin', 'b')}; mv old.data new.data`, {
    files: { '.gitattributes': '*.bin filter=short\n*.data binary\n' },
    before: `git config filter.short.clean cksum; ${large('old.data', 'c')}`,
  });
  expect([space.take(), space.output('ls *.data *.bin')]).toEqual([60, 'model.bin\nnew.data']);
  expect(space.next().json.ending.spared).toEqual([{ folder: space.folders.ada, files: ['perf.data'] }]);
});

describe("the user's keys", () => {
  const KEY = 'k3y0f7h3u53r0123456789abcdef';

  test.each([
    [`export A="${KEY}" # the key`, [KEY]],
    [`A=${KEY}==  # the key\nDEBUG=true`, [`${KEY}==`]],
    [`//registry.example/:_authToken=${KEY}`, [KEY]],
    [`machine example login me password ${KEY}`, [KEY]],
    [`{"a_long_name_of_a_field": "${KEY}"}`, [KEY]],
    [`token: ${KEY}`, [KEY]],
    [`DEBUG=true\rA=${KEY}\r`, [KEY]],
    [`-----BEGIN PRIVATE KEY-----\n${KEY}=\n-----END PRIVATE KEY-----`, [`${KEY}=`]],
    [`DB=postgres://me:${KEY}@db/x`, [`postgres://me:${KEY}@db/x`, KEY]],
    ['A=/Jalr4UtnFEMIxK7/bPxRfiCY8EXAMPLEKEY', ['/Jalr4UtnFEMIxK7/bPxRfiCY8EXAMPLEKEY']],
    ['A=https://example.com/a/long/path\nB=/var/lib/some/long/path\nC=config/keys/service.json', []],
  ])('in %j are %j', (text, keys) => expect(possibleKeys(valuesInFile(text))).toEqual(keys));

  test('in the environment go by their names', () =>
    expect(
      valuesInEnvironment({ API_KEY: 'a', npm_token: 'b', PGPASSWORD: 'c', KEYBOARD: 'd', HOME: 'e' }),
    ).toEqual(['a', 'b', 'c']));

  const files = {
    '.gitignore': '.env\n',
    '.worktreeinclude': '.env\n',
    '.env': `A=${KEY}\nB=a-value-that-is-public\n`,
    NOTES: 'a-value-that-is-public',
  };
  const leaksOf = (space) =>
    space.output(`git add -A; git commit -qm Round; git log -p --all | cat - .git/prompts | grep -c ${KEY}`);

  test.each([
    ['copied', 'cp .env env.bak'],
    [
      'committed',
      'cp .env env.bak; git add -Af; git commit -qm "With $(head -n 1 .env)"; git rm -q env.bak; git commit -qm Tidy',
    ],
  ])('are in no commit, file or question where an agent has %s them', (_, extra) => {
    const space = round(extra, {
      files,
      agents: 'build_cy() { mend cy c 1,10; tell cy 1 | sed "s/^summary.*/& with $(xargs <.env)/"; }',
    });
    expect([space.take(), leaksOf(space)]).toEqual([60, '0']);
    expect(space.read('rounds/1/reports/cy.md')).toContain('A=MASKED_KEY B=a-value-that-is-public');
  });

  test('in a tracked file rule the work out, and its worktree is spared', () => {
    const space = round('echo "$SOME_TOKEN" >>README; git commit -qam Oops');
    const ended = space.run(['run', '--with', space.agent, '--format', 'json'], { SOME_TOKEN: KEY });
    expect([fatesOf(ended).ada, ended.json.ending.spared[0].files, leaksOf(space)]).toEqual([
      'holds_key',
      ['README'],
      '0',
    ]);
    expect(space.output('git grep -c adaada round-1/ada')).toBe('round-1/ada:src/a.txt:30');
  });
});

test("a filter that keeps its key in git's folder, as git-crypt does, finds it in every worktree", () => {
  const space = round(':', {
    files: { '.gitattributes': 'src/* filter=crypt\n' },
    before: `mkdir .git/git-crypt; touch .git/git-crypt/key; git config filter.crypt.required true; git config filter.crypt.clean cat
      git config filter.crypt.smudge 'test -e "$(git rev-parse --git-dir)/git-crypt/key" && cat'`,
  });
  expect(space.take()).toBe(60);
});

/** Runs next with a git that first runs this script. */
function withGit(space, script) {
  space.write({ '.git/bin/git': `#!/bin/sh\n${script}\nPATH=\${PATH#*:} exec git "$@"` });
  return space.shell(`chmod +x .git/bin/git; PATH=$PWD/.git/bin:$PATH node "${BIN}" next; echo $?`);
}

test("the hooks of git's configuration are turned off for every command that could run one", () => {
  const space = round(':', { before: 'git config hook.my.lint.command true' });
  withGit(space, `echo "$*" >>${space.root}/.git/calls`);
  expect(space.output('grep -c "worktree add" .git/calls')).toBe('3');
  expect(
    space.output('grep -E "worktree|update-ref|reset" .git/calls | grep -v hook.my.lint.enabled=false'),
  ).toBe('');
});

test('a git that is interrupted ends the call with no false message', () =>
  expect(withGit(round(), 'case "$*" in *--verify*) kill -TERM $$ ;; esac')).toMatchObject({
    stdout: '143\n',
    stderr: expect.not.stringContaining('error'),
  }));

test("a round's own branches are no earlier work for its result", () => {
  const space = round(':', { agents: 'build_bo() { tell bo 1; }; build_cy() { tell cy 1; }' });
  space.until('done');
  space.git('git switch -qc faster round-1-result');
  expect(space.run('audit --branches HEAD --base main --fail-on-repeat').status).toBe(0);
  space.git('git switch -qc copy main; git checkout -q round-1/ada -- src; git commit -qm Copy');
  expect(space.run('audit --branches HEAD --base main --fail-on-repeat').status).toBe(1);
});
