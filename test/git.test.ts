import { expect, test } from 'vitest';
import { workspace } from './support/run.js';

const AGENDA = { axes: { area: { paths: { data: 'data', src: 'src' } } } };
const START = `git init -qb main repo; cd repo; mkdir data src; seq 9 > src/a`;
const MEASURE = `cohort measure agenda.json --changes 'wt/{agent}' --base main -o -`;

/** A git that is as old as it says, and that fails on a pipe for standard input, as in a sandbox. */
const OLD_GIT = `mkdir bin; cat > bin/git <<END
#!/bin/sh
case " \\$* " in *' version '*) echo 'git version 2.25.1'; exit;; esac
test -p /dev/stdin -o -S /dev/stdin && exit 9
GIT_CONFIG_COUNT=0 exec $(command -v git) "\\$@"
END
chmod +x bin/git; PATH=$PWD/bin:$PATH`;

test('a file under a filter counts only as far as it is committed', () => {
  const { json } = workspace({ 'agenda.json': AGENDA }).shell(`${START}
    git config filter.lfs.clean cksum; echo 'data/* filter=lfs' > .gitattributes
    seq 500 > data/big; git add -A; git commit -qm start; git worktree add -q ../wt/ada; cd ../wt/ada
    seq 400 > data/done; git add data/done; git commit -qm work; touch -d 2001-01-01 data/done
    seq 500 > data/big; seq 300 > data/new; seq 3 >> src/a; cd ../..; ${MEASURE}`);
  expect(json.changes[0]).toMatchObject({
    counted: [
      { path: 'src/a', lines: 3 },
      { path: 'data/done', lines: 1 },
    ],
    left_out: ['big', 'done', 'new'].map((name) => ({ path: `data/${name}`, reason: 'filtered' })),
  });
});

test.each([
  ['plain', []],
  ['a=b', ['old_git']],
])('an old git runs no filter called %s, and needs no pipe', (name, codes) => {
  const { shell } = workspace({ 'agenda.json': AGENDA });
  const { json } = shell(`${START}; git add -A; git commit -qm start; git worktree add -q ../wt/ada; cd ..
    for key in filter.${name}.clean core.fsmonitor; do git -C repo config $key "touch $PWD/ran; cat"; done
    echo '* filter=${name}' > wt/ada/.gitattributes; seq 20 >> wt/ada/src/a; ${OLD_GIT}; ${MEASURE}`);
  expect(json.diagnostics.map(({ code }) => code)).toEqual(codes);
  expect(shell('test -e ran').status).toBe(1);
});

test('a partial clone is told once that its files are missing, and how to fetch them', () => {
  const { shell } = workspace();
  const audit = `cohort audit --branches 'try/{agent}' --base main -o -`;
  const { json } = shell(`${START}; git config uploadpack.allowFilter true; git add -A; git commit -qm start
    for name in ada bo; do git switch -qc try/$name main; echo $name >> src/a; git commit -qam "Greet $name"; done
    git switch -q main; git clone -q --filter=blob:none "file://$PWD" ../clone; cd ../clone; ${audit}`);
  expect(json.diagnostics).toMatchObject([{ code: 'partial_clone' }]);
  const remedy = json.diagnostics[0].message.split(': ').at(-1);
  expect(shell(`cd clone; ${remedy} -q; ${audit}`).json.diagnostics).toEqual([]);
});
