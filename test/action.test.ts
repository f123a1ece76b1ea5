// The steps of action.yml, run as a runner would, in a checkout that is made as actions/checkout makes one.
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { repository } from './support/repository.js';

const action = parse(readFileSync('action.yml', 'utf8'));

/** The packages are those of this checkout, so that no network is needed. .ci/install-check builds with the real npm. */
const NPM = `#!/bin/sh\nln -s "${resolve('node_modules')}" node_modules`;

const CHECKOUTS = {
  schedule: `git fetch -q --no-tags origin '+refs/heads/*:refs/remotes/origin/*'; git checkout -qB trunk-line origin/trunk-line`,
  pull_request: `git fetch -q --no-tags origin '+refs/heads/*:refs/remotes/origin/*' +refs/pull/1/merge:refs/remotes/pull/1/merge
    git checkout -q --detach refs/remotes/pull/1/merge`,
  shallow: `git fetch -q --no-tags --depth 1 origin +refs/pull/1/merge:refs/remotes/pull/1/merge; git checkout -q --detach refs/remotes/pull/1/merge`,
};

function job(event, script = '') {
  const space = repository(
    `${script}
    branch one a.js 'Pool the sockets' 2; branch two b.js 'Pool the sockets' 3; branch three c.js 'Pool the sockets' 4
    git switch -q --detach; git merge -q --no-ff --no-edit one; git update-ref refs/pull/1/merge HEAD
    git switch -q main; git branch -m trunk-line
    mkdir temp; chmod +x tools/npm
    git init -q work; cd work; git remote add origin file://$(dirname $PWD); ${CHECKOUTS[event]}`,
    { 'tools/npm': NPM },
  );
  const context = {
    'github.event.repository.default_branch': event === 'schedule' ? '' : 'trunk-line',
    'github.ref_name': event === 'schedule' ? 'trunk-line' : '1/merge',
    // A build takes seconds, so only one test makes its own.
    'steps.build.outputs.bin': resolve('bin/cohort.js'),
  };
  const filled = (text) =>
    text.replace(
      /\$\{\{ (.*?) \}\}/g,
      (_, names) =>
        names
          .split(' || ')
          .map((name) => context[name])
          .find(Boolean) ?? '',
    );

  function uses(inputs = {}, steps = action.runs.steps.slice(1)) {
    for (const [name, { default: usual }] of Object.entries(action.inputs))
      context[`inputs.${name}`] = inputs[name] ?? usual;
    let ended;
    for (const { id, run, env = {}, 'working-directory': folder = '.' } of steps) {
      space.write({ 'temp/output': '' });
      ended = space.shell(`cd "work/${filled(folder)}" && PATH=${space.root}/tools:$PATH && ${run}`, {
        ...Object.fromEntries(Object.entries(env).map(([name, value]) => [name, filled(value)])),
        GITHUB_ACTION_PATH: resolve('.'),
        GITHUB_OUTPUT: `${space.root}/temp/output`,
        GITHUB_STEP_SUMMARY: `${space.root}/temp/summary`,
        RUNNER_TEMP: `${space.root}/temp`,
      });
      for (const [, name, value] of space.read('temp/output').matchAll(/^(\w+)=(.*)/gm))
        context[`steps.${id}.outputs.${name}`] = value;
    }
    expect(space.shell('git -C work status --porcelain --ignored').stdout).toBe('');
    const outputs = Object.entries(action.outputs).map(([name, { value }]) => [name, filled(value)]);
    return { ...ended, ...Object.fromEntries(outputs) };
  }
  return { ...space, uses };
}

test('no script has an expression pasted into it', () => {
  expect(action.runs.steps.filter(({ run, shell }) => run.includes('${{') || shell !== 'bash')).toEqual([]);
});

test('it builds itself, and posts the audit on a schedule', () => {
  const { uses, read } = job('schedule');
  const { status, stderr, result, page, markdown } = uses({}, action.runs.steps);
  expect(status, stderr).toBe(0);
  expect(JSON.parse(readFileSync(result, 'utf8')).branches).toHaveLength(3);
  expect([existsSync(page), existsSync(markdown), read('temp/summary')]).toEqual([
    true,
    true,
    expect.stringContaining('2 repeats'),
  ]);
});

test('on a pull request it gates the branches, and still gives its outputs', () => {
  expect(job('pull_request').uses({ 'fail-on-collapse': 'true' })).toMatchObject({
    status: 1,
    verdict: 'collapsed',
  });
});

test('a pull request that repeats another branch fails where that is asked for', () => {
  const { uses } = job('pull_request');
  expect(uses({ branches: 'HEAD' }).status).toBe(0);
  expect(uses({ branches: 'HEAD', 'fail-on-repeat': 'true' }).status).toBe(1);
});

test('where git cannot read the checkout, that is said, and not that it is shallow', () => {
  const { uses } = job(
    'schedule',
    `printf '#!/bin/sh\\necho dubious ownership >&2; exit 128' >tools/git; chmod +x tools/git`,
  );
  expect(uses()).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/^::error::git cannot read/),
    stderr: 'dubious ownership\n',
  });
});

test('a shallow checkout is told what to change, unless a committed round is all that is read', () => {
  const { uses } = job(
    'shallow',
    `bash ${resolve('examples/rounds.sh')} .git/example &>/dev/null; cp -R .git/example/{agenda.yaml,ideas.yaml,rounds} .
    git add agenda.yaml ideas.yaml rounds; git commit -qm Rounds`,
  );
  expect(uses()).toMatchObject({ status: 2, stdout: expect.stringMatching(/^::error::.*fetch-depth: 0/) });
  const gated = uses({ round: 'rounds' });
  expect(gated).toMatchObject({ status: 0, verdict: 'healthy' });
  expect(JSON.parse(readFileSync(gated.result, 'utf8'))).toMatchObject({ round: '2', sure: true });
});

test('an input is never run, nor taken for a flag', () => {
  const { uses } = job('schedule');
  for (const log of ['$(touch ran) `touch ran`"; touch ran', '--help'])
    expect(uses({ log })).toMatchObject({ status: 2, verdict: '' });
  expect(uses({ 'fail-on-collapse': 'maybe' }).stdout).toContain('must be true or false');
});
