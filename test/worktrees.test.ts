// Agents get folders that are ready, and nothing of theirs or the user's is lost. Here ada's work is the one to keep.
import { existsSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fatesOf, MEASURE, METRIC, project } from './support/project.js';
import { runIn } from './support/run.js';
import { expectValid } from './support/schemas.js';

const BASELINE = ['--baseline', '120'];

/** `extra` is what ada does beside her work. */
function round(extra = '', { agenda = '', agents = '', ...options } = {}) {
  return project(METRIC + agenda, {
    ...options,
    agents: `build_ada() { mend ada a 1,30; { :\n${extra}\n} >&2; tell ada 90; }
      build_bo() { mend bo b 1,1 && tell bo 130 false; }
      build_cy() { mend cy c 1,1 && tell cy 140 false; }\n${agents}`,
  });
}

const merged = ({ output }) => output('git diff --name-only HEAD~ HEAD');

describe('a worktree', () => {
  test('lies outside the checkout, and no committed file names it', () => {
    const { until, root, folders, output, json } = round();
    until('done');
    expect(folders.ada.startsWith(`${root}/`)).toBe(false);
    expect(output(`git add -A; git grep -l --cached "${root}"`)).toBe('');
    expectValid('round', json('rounds/1/round.json'));
    expectValid('works', json('rounds/1/works.json'));
  });

  test('has the included files and its set-up, whose changes are no part of the work', () => {
    const space = round(
      'test -f .env -a -f deps/ready -a ! -e notes.log || mend ada b 1,40; echo mine >>src/c.txt',
      {
        agenda: `commands: { setup: "mkdir deps; touch deps/ready made.txt; sed '1s/$/ set up/' src/c.txt >x; mv x src/c.txt" }`,
        files: {
          '.gitignore': '.env\ndeps/\nnotes.log\n',
          '.worktreeinclude': '.env\n',
          '.env': '',
          'notes.log': '',
        },
      },
    );
    expect([space.take(...BASELINE), merged(space)]).toEqual([90, 'src/a.txt\nsrc/c.txt']);
    expect(space.read('src/c.txt')).toMatch(/^c slow 1\n.*mine\n$/s);
    expect(space.output('git worktree list | wc -l')).toBe('1');
  });

  test('whose set-up fails begins no round, and the next call starts from the current commit', () => {
    const { next, git, json, output } = round('', {
      agenda: 'commands: { setup: sh setup.sh }',
      files: { 'setup.sh': 'echo "no such package" >&2; exit 7' },
    });
    expect(next()).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/no such package.*ended with 7/s),
    });
    git('echo true >setup.sh; git commit -qam Mend');
    const [{ folder }] = next().json.tasks;
    expect(json('rounds/1/round.json').git).toEqual({
      base: output('git rev-parse HEAD'),
      branches: 'round-1',
    });
    expect(output(`cat ${folder}/setup.sh`)).toBe('true');
  });

  test.each([
    ['node_modules', 'npm ci'],
    ['.venv', 'uv sync'],
  ])('that would lack %s is warned of, with %s as the example', (folder, example) =>
    expect(round('', { files: { '.gitignore': `${folder}/`, [`${folder}/x`]: '' } }).next().stderr).toMatch(
      new RegExp(`lack ${folder}.*setup: ${example}`),
    ),
  );

  test('is the top of the repository, so the prompts say where the agenda lies', () => {
    const { git, run, read } = round();
    git('mkdir lab; git mv agenda.yaml lab; git commit -qm Move');
    expect(run('next lab').status).toBe(0);
    expect(read('lab/rounds/1/prompts/plan/ada.md')).toContain('in the folder lab/');
  });

  test('is repaired after the repository has moved, and refused where it is gone', () => {
    const { until, answer, git, root, folders } = round();
    until('build').json.tasks.forEach(answer);
    git(
      `mv ${folders.bo} ${folders.bo}-moved; mkdir .git/inner; mv rounds agenda.yaml ideas.yaml .git/inner; mv .git/inner inner; mv .git inner/`,
    );
    const next = () => runIn(`${root}/inner`, 'next');
    expect(next()).toMatchObject({ status: 2, stderr: expect.stringContaining('git worktree repair') });
    git(`mv ${folders.bo}-moved ${folders.bo}`);
    expect(next().status).toBe(0);
    git('grep -q adaada inner/rounds/1/patches/ada.patch; grep -q bobo inner/rounds/1/patches/bo.patch');
  });

  test('of a round that release 0.4 left open is not touched, and the round is refused', () => {
    const space = round();
    space.until('build');
    space.git(`rm rounds/1/works.json rounds/1/.gitignore; mkdir rounds/1/.worktrees
      git worktree move ${space.folders.ada} rounds/1/.worktrees/ada; echo draft >rounds/1/.worktrees/ada/draft`);
    const state = () => space.output('find rounds -type f | sort | xargs cksum; git for-each-ref');
    const before = state();
    expect(space.next()).toMatchObject({ status: 2, stderr: expect.stringContaining('Release 0.4 began') });
    expect([state(), space.run('show rounds/1').status]).toEqual([before, 0]);
  });

  test('needs a git that can merge without a checkout', () => {
    const { write, shell } = round();
    write({
      '.git/old/git': `#!/bin/sh\ncase "$*" in *version) echo 'git version 2.34.1' ;; *) PATH=\${PATH#*:} git "$@" ;; esac`,
    });
    expect(shell('chmod +x .git/old/git; PATH=$PWD/.git/old:$PATH cohort next')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('git 2.38 or later, and this is git 2.34.1'),
    });
  });
});

describe('a saved work', () => {
  const LEFT = `ln -s "$repo/data" data; echo KEY=s3cr3t >.env; mkdir out; echo mine >out/new; echo '# x' >>agenda.yaml
    mkdir -p rounds/1; echo x >rounds/1/x; git init -q vendor; git -C vendor commit -qm One --allow-empty`;

  test.each([
    ['left', LEFT],
    ['committed', `${LEFT}; git add -Af; git commit -qm All`],
  ])('leaves out what could leak or destroy, where its agent %s it', (_, extra) => {
    const space = round(extra, { files: { '.gitignore': 'data/\n', 'data/samples.csv': 'the only copy' } });
    space.until('build');
    space.git('mkdir out; echo theirs >out/old; echo "*" >out/.gitignore; echo theirs >out/new');
    expect([space.take(...BASELINE), merged(space), space.read('data/samples.csv')]).toEqual([
      90,
      'src/a.txt',
      'the only copy',
    ]);
    for (const path of ['data', '.env', 'out/new', 'agenda.yaml', 'rounds/1/x', 'vendor'])
      expect(space.said()).toContain(`${path} (`);
    expect(space.output('git add -A; git commit -qm Round; git log -p main | grep -c s3cr3t')).toBe('0');
  });

  test('stays on its branch with the commits that its agent left behind there', () => {
    const space = round('git commit -qam First; git switch -qc other HEAD~; mend ada b 1,5');
    space.until('done', ...BASELINE);
    expect(space.output('git log --format=%s round-1/ada')).toContain('First');
  });

  test('needs no hook, signature or identity, and moves no other branch', () => {
    const space = round('git commit -qnam First --no-gpg-sign; git switch -qc mine; mend ada b 1,5');
    space.git(
      `printf '#!/bin/sh\nexit 1' >.git/hooks/pre-commit; chmod +x .git/hooks/*; git config commit.gpgsign true; git config user.useConfigOnly true`,
    );
    space.until('build', ...BASELINE).json.tasks.forEach(space.answer);
    const before = space.output('git rev-parse mine main');
    expect(
      space.shell(
        'unset GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL; cohort next',
      ).status,
    ).toBe(0);
    expect([
      space.output('git rev-parse mine main'),
      space.output('git grep -c adaada round-1/ada -- src/b.txt'),
    ]).toEqual([before, 'round-1/ada:src/b.txt:5']);
    expect(space.take()).toBe(85);
  });

  test.each([
    [
      'unfinished_merge',
      'git commit -qam One; git switch -qc side HEAD~; mend bo a 1,30; git commit -qam Two; git merge round-1/ada',
    ],
    ['conflict_markers', `printf '<<<<<<< ours\\na\\n=======\\nb\\n>>>>>>> theirs\\n' >>src/b.txt`],
    ['submodule_changed', 'echo edit >lib/new.txt'],
  ])('counts as not built with %s, and its worktree stays as it is', (state, extra) => {
    const space = round(extra, {
      before: `mkdir lib; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),lib; git config -f .gitmodules submodule.lib.path lib`,
    });
    const { measurement } = space.until('done', ...BASELINE).json;
    expect(measurement.missing_reports).toEqual([{ agent: 'ada', reason: 'not_built', found: state }]);
    expect([space.take(), space.output(`grep -c adaada ${space.folders.ada}/src/a.txt`)]).toEqual([
      120,
      '30',
    ]);
    expect(space.inClone(`${MEASURE} --format json`).json).toEqual(measurement);
  });

  test.each([
    ['rebase', 'seq 200 >src/new.txt', 'kept'],
    ['merge --no-edit', 'seq 200 >src/new.txt', 'kept'],
    ['rebase -X theirs', `sed '1,30s/slow/slow too/' src/a.txt >x; mv x src/a.txt`, 'does_not_apply'],
  ])("holds no colleague's commits after a %s", (how, change, fate) => {
    const space = round(`git commit -qam Mine; git ${how} main`);
    space.until('build');
    space.git(`${change}; git add src; git commit -qm 'Other work'`);
    expect(fatesOf(space.until('done', ...BASELINE)).ada).toBe(fate);
    expect(space.read('rounds/1/patches/ada.patch')).toMatch(/^(?!.*new\.txt).*adaada/s);
    expect(space.said()).toContain('Your checkout has changed');
  });

  test('has its generated, filtered and sparse files, and the generated ones are no evidence', () => {
    const space = round(
      'seq -f generated%g 200 >client.gen; echo large >model.bin; mkdir far; echo away >far/new.txt',
      {
        files: { '.gitattributes': '*.gen linguist-generated\n*.bin filter=shout\n' },
        before: `git config filter.shout.clean 'tr a-z A-Z'; git config filter.shout.smudge 'tr A-Z a-z'`,
      },
    );
    space.until('build');
    space.git(`git -C ${space.folders.ada} sparse-checkout set src`);
    space.take(...BASELINE);
    expect([merged(space), space.output('git show HEAD:model.bin')]).toEqual([
      'client.gen\nfar/new.txt\nmodel.bin\nsrc/a.txt',
      'LARGE',
    ]);
    expect(space.output('grep -rl generated1 rounds ideas.yaml')).toBe('');
  });

  test('is nothing where nobody changed anything', () => {
    const { until, run } = round('', { agents: 'build() { tell $1 90; }' });
    expect(until('done', ...BASELINE).json.merge).toEqual([]);
    expect(run('next --fail-on-collapse')).toMatchObject({
      status: 3,
      stdout: expect.stringContaining('changed nothing'),
    });
  });

  test('is not changed by a later edit, but is dropped with its answer', () => {
    const space = round();
    space.until('settle_work', ...BASELINE);
    space.git(`echo later >>${space.folders.ada}/src/b.txt`);
    space.next();
    expect(space.read('rounds/1/patches/ada.patch')).not.toContain('later');
    rmSync(`${space.root}/rounds/1/reports/ada.md`);
    expect([space.next().json.tasks.length, existsSync(`${space.root}/rounds/1/patches/ada.patch`)]).toEqual([
      1,
      false,
    ]);
    space.until('done');
    space.git(`echo 'too late' >>${space.folders.ada}/src/c.txt`);
    expect([space.take(), merged(space)]).toEqual([90, 'src/a.txt\nsrc/b.txt']);
    expect(space.output(`tail -n 1 ${space.folders.ada}/src/c.txt`)).toBe('too late');
  });
});

describe('the end', () => {
  test("spares a winner's ignored output and a left-out file, and keeps every other work on its branch", () => {
    const space = round('echo weights >model.pt', {
      files: { '.gitignore': '*.pt\n' },
      agents: 'build_cy() { touch .env; mend cy c 1,1; tell cy 140 false; }',
    });
    space.take(...BASELINE);
    const { ada, bo, cy } = space.folders;
    expect(space.next().json.ending.spared).toEqual([
      { folder: ada, files: ['model.pt'] },
      { folder: cy, files: ['.env'] },
    ]);
    expect([existsSync(bo), space.output('git grep -c bobo round-1/bo -- src')]).toEqual([
      false,
      'round-1/bo:src/b.txt:1',
    ]);
  });

  test('offers no merge into a branch that lacks the start, and says why', () => {
    const { git, until, run } = round();
    git('git switch -qc wip; commit draft.txt Draft');
    expectValid('next', until('done', ...BASELINE).json);
    git('git switch -q main');
    expect(run('next').stdout).toMatch(/^(?!.*git merge).*your branch lacks/s);
  });

  test("commits no stream of events, and nothing is hidden by the project's ignore rules", () => {
    const events = [
      { type: 'thread.started', thread_id: 't' },
      {
        type: 'item.completed',
        item: { id: '1', type: 'command_execution', aggregated_output: 'KEY=s3cr3t' },
      },
      {
        type: 'item.completed',
        item: { id: '2', type: 'agent_message', text: 'status: completed\nsummary: Cache it\nms: 90' },
      },
      { type: 'turn.completed', usage: {} },
    ].map((event) => `${JSON.stringify(event)}\n`);
    const space = round('', {
      files: { '.gitignore': '*.patch\nreports\n*.json\n' },
      agents:
        'build_ada() { mend ada a 1,30; cat $repo/.git/events; }; build_cy() { head -n 2 $repo/.git/events; }',
    });
    space.write({ '.git/events': events.join('') });
    const { measurement, merge } = space.until('done', ...BASELINE).json;
    expect([merge, space.inClone(`${MEASURE} --format json`).json]).toEqual([['ada'], measurement]);
    expect(space.output('git grep -l s3cr3t')).toBe('');
  });

  test("leaves the round's branches out of progress for tried", () => {
    const { until, run } = round();
    const asked = ['tried', 'Pool each socket', '--format', 'json'];
    until('settle_work');
    expect(run(asked).json.answer).toBe('in_progress');
    until('done');
    expect(run(asked).json).toMatchObject({ answer: 'open', matches: { 0: { outcome: 'not_helped' } } });
  });
});

describe('a gate', () => {
  const collapsing = () =>
    round('', {
      agents: 'build() { seq -f "export const cache%g = cacheOf(input, by_$1);" 9 >cache.js; tell $1 90; }',
    });

  test('or a metric that is added to an open round holds, in CI too', () => {
    const { until, git, inClone } = collapsing();
    git('grep -v metric agenda.yaml >x; mv x agenda.yaml');
    until('build');
    git(`echo 'gates: { max_share: 0.5 }' >>agenda.yaml; echo '${METRIC}' >>agenda.yaml`);
    expect(until('done', ...BASELINE)).toMatchObject({ status: 1, json: { merge: ['ada'] } });
    expect(inClone(MEASURE).status).toBe(1);
  });

  test.each(['rounds/1/patches/ada.patch', 'rounds/1/works.json', 'ideas.yaml'])(
    'never passes for lack of %s',
    (file) => {
      const { until, git, run } = round();
      expect(until('done').status).toBe(0);
      git(`rm ${file}`);
      expect([
        run('next').status,
        run('next --max-share 0.5').status,
        run(`${MEASURE} --fail-on-collapse`).status,
      ]).toEqual([0, 3, 2]);
    },
  );

  test('that is given as a flag passes no open round', () => {
    const { run } = round();
    expect(
      ['--fail-on-collapse', '--max-share=0.5', '--no-fail'].map((flag) => run(['next', flag]).status),
    ).toEqual([3, 3, 0]);
  });

  test('is not skipped by --new, which starts nothing where it finishes the open round', () => {
    const { until, answer, next, root } = collapsing();
    until('settle_work').json.tasks.forEach(answer);
    expect(next('--new', '--fail-on-collapse')).toMatchObject({
      status: 1,
      json: { round: '1', step: 'done' },
    });
    expect(existsSync(`${root}/rounds/2`)).toBe(false);
  });
});
