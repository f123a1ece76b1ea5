// An audit of a repository as it is: its open branches, or its commits.
import { describe, expect, test } from 'vitest';
import { repository } from './support/repository.js';
import { runIn, workspace } from './support/run.js';
import { expectValid } from './support/schemas.js';

const BRANCHES = `
branch bolt-z pool.js 'Pool the sockets' 2
branch bolt-a sockets.js 'Pool all sockets' 4
branch fix/lexer lexer.js 'Inline the lexer' 3
branch done-1 one.js 'Vendor the fonts'; branch done-2 two.js 'Minify styles'
git merge -q --no-edit done-1 done-2 > /dev/null
`;
const idsOf = ({ json }) => json.experiments.map(({ id }) => id);

describe('open branches', () => {
  test('are read with no arguments, oldest first, and lead with their states', () => {
    const { run } = repository(BRANCHES);
    const { json } = run('audit --format json');
    expectValid('audit', json);
    expect(json).toMatchObject({ base: 'main', merged: 2, diagnostics: [] });
    expect(json.experiments).toMatchObject([
      { id: 'bolt-z', repeats: 'bolt-a', date: '2026-03-02', lines: 1 },
      { id: 'fix/lexer', repeats: null },
      { id: 'bolt-a', repeats: null },
    ]);
    const { stdout, stderr } = run('audit', { COLUMNS: '200' });
    expect(stdout).toMatch(/^5 branches: 2 landed, 1 repeat and 2 open/);
    expect(stdout).not.toMatch(/\bround\b/);
    expect(stderr).toBe('');
  });

  test("in a clone go by their plain names, once each, against the remote's default branch", () => {
    const { git, root } = repository(`${BRANCHES}git branch -m main trunk`);
    git('git clone -q . copy; cd copy; git checkout -q bolt-a');
    const audited = runIn(`${root}/copy`, 'audit --format json');
    expect(idsOf(audited)).toEqual(['bolt-z', 'fix/lexer', 'bolt-a']);
    expect(audited.json.base).toBe('origin/trunk');
  });

  test.each([
    ['--branches bolt-*', ['bolt-z', 'bolt-a']],
    ['--branches fix/*', ['fix/lexer']],
    ['--branches', ['bolt-z', 'fix/lexer', 'bolt-a']],
    ['--branches bolt-{agent}', ['a', 'z']],
  ])('%s', (flags, ids) =>
    expect(idsOf(repository(BRANCHES).run(`audit ${flags} --format json`))).toEqual(ids),
  );

  test('fail the gate as one round would', () => {
    const { run } = repository(`${BRANCHES}branch bolt-m net.js 'Pool all the sockets' 5`);
    expect(run('audit --fail-on-collapse --format json')).toMatchObject({ status: 1 });
  });

  test('may be none, which is no error and no green gate', () => {
    const { run } = repository('');
    expect(run('audit')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^No branches but the base/),
    });
    expect(run('audit --fail-on-collapse').status).toBe(3);
  });

  test('need a repository and a base, and the message says what else to give', () => {
    expect(workspace().run('audit')).toMatchObject({ status: 2, stderr: expect.stringContaining('log') });
    const refused = repository('branch other a.js One; git branch -m main line').run('audit');
    expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('--base') });
  });
});

describe('--commits', () => {
  const HISTORY = `
    git tag start
    commit pool.js 'Pool the sockets'; git revert --no-edit HEAD > /dev/null
    branch side lexer.js 'Inline the lexer' 2; git merge -q --no-ff --no-edit side
    commit fonts.js 'Vendor the fonts' 3; git revert --no-edit HEAD > /dev/null; git revert --no-edit HEAD > /dev/null
    commit net.js 'Pool sockets per host' 4
  `;

  test('reads each commit but merges and reverts, and one that stays reverted did not help', () => {
    const { json } = repository(HISTORY).run('audit --commits start..main --format json');
    expectValid('audit', json);
    expect(json.experiments).toMatchObject([
      { text: 'Pool the sockets', outcome: 'not_helped' },
      { text: 'Inline the lexer', outcome: null },
      { text: 'Vendor the fonts', outcome: null },
      { text: 'Pool sockets per host', outcome: null, repeats: json.experiments[0].id },
    ]);
  });

  test('takes the patch as evidence', () => {
    const { json } = repository(`
      git tag start
      for message in 'Speed things up' 'Tidy'; do
        seq -f 'const line%g = pooled();' 9 > pool.js; git add pool.js; git commit -qm "$message"
        git revert --no-edit HEAD > /dev/null
      done
    `).run('audit --commits start.. --format json');
    expect(json.ideas).toMatchObject([{ count: 2, joined_by: ['patches'] }]);
  });

  test.each(['nowhere..main', '--all'])('refuses the range %s', (range) => {
    expect(repository('').run(['audit', `--commits=${range}`])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(range),
    });
  });
});

test('a local branch that is ahead is read in place of its remote-tracking branch', () => {
  const { run } = repository(`branch work a 'Shard the index'
    git update-ref refs/remotes/origin/work work
    git checkout -q work; commit b 'Pool the sockets'; git checkout -q main`);
  expect(run('audit -o -').json.experiments).toMatchObject([
    { id: 'work', text: 'Shard the index\nPool the sockets' },
  ]);
});
