// An agent claims an idea, and the others see it at once.
import { expect, test } from 'vitest';
import { repository } from './support/repository.js';
import { runIn, workspace } from './support/run.js';
import { expectValid } from './support/schemas.js';
import { JUDGE } from './support/works.js';

const TEXT = 'Cache query results';
const CLAIMS = '.git/cohort/claims.json';
const asking = (text, flags) => ['tried', text, '--format', 'json', ...flags];

test('a claim is seen from every worktree, changes none, and stops all but its owner', () => {
  const { root, shell } = repository('git worktree add -q ada; git worktree add -q bo');
  const by = (agent, text, ...flags) => runIn(`${root}/${agent}`, asking(text, flags));
  expect(by('ada', TEXT, '--claim').json.claim).toBe('claimed');
  expect([by('ada', TEXT).status, shell('git -C ada status --porcelain').stdout]).toEqual([0, '']);
  const refused = by('bo', ' cache  query results (#12)', '--claim');
  expectValid('tried', refused.json);
  expect([refused.status, refused.json.answer, refused.json.claim]).toEqual([1, 'in_progress', 'refused']);
  expect(by('bo', 'Memoise lookups').json.claims).toMatchObject([{ owner: 'ada', text: TEXT }]);
  expect(by('bo', TEXT, '--release').json.claim).toBe('not_held');
  expect(by('ada', TEXT, '--release').json.claim).toBe('released');
  expect(by('bo', TEXT, '--claim').status).toBe(0);
});

test.each([
  ['the same text', Array(5).fill(TEXT), ''],
  [
    'other words, with a judge',
    [TEXT, 'Memoise lookups', 'Remember earlier answers'],
    '--judge "node judge.cjs"',
  ],
])('of claims at once in %s, one wins', (_, texts, flags) => {
  const { shell } = repository('', { 'judge.cjs': JUDGE });
  const claims = texts.map(
    (text, at) => `(cohort tried '${text}' --claim --agent a${at} ${flags} &>/dev/null; echo $?) &`,
  );
  expect(
    shell(`${claims.join('\n')}\nwait`)
      .stdout.split('\n')
      .sort()
      .join(''),
  ).toBe('0'.padEnd(texts.length, '1'));
});

test('claiming again renews and says so, and an expired claim blocks nobody', () => {
  const { run, read, write } = repository('');
  const claim = (agent, ...flags) => run(['tried', TEXT, '--claim', '--agent', agent, ...flags]);
  claim('ada', '--expires', '1');
  const [before] = JSON.parse(read(CLAIMS)).claims;
  expect(claim('ada').stdout).toMatch(/already held/);
  expect(JSON.parse(read(CLAIMS)).claims[0].expires > before.expires).toBe(true);
  write({ [CLAIMS]: { claims: [{ ...before, expires: '2020-01-01T00:00:00Z' }] } });
  expect(claim('bo').status).toBe(0);
});

test('where git cannot be written to, the message names the setting that keeps claims elsewhere', () => {
  const { run, root } = repository('touch .git/cohort');
  expect(run(['tried', TEXT, '--claim'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('COHORT_CLAIMS'),
  });
  const claim = (agent) =>
    run(['tried', TEXT, '--claim', '--agent', agent], { COHORT_CLAIMS: `${root}/elsewhere` }).status;
  expect([claim('ada'), claim('bo')]).toEqual([0, 1]);
});

test('damaged claims, and claims outside git, are refused', () => {
  expect(repository('', { [CLAIMS]: '{' }).run(['tried', TEXT, '--claim']).status).toBe(2);
  expect(workspace().run(['tried', TEXT, '--claim']).status).toBe(2);
});

test('a claim that would outlast the calendar is refused', () =>
  expect(repository('').run('tried Cache --claim --expires 99999999999999')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('from 1 to 525600'),
  }));
