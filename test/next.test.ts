// cohort next carries a whole round. Every agent's first plan is a cache, in its own words.
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { next } from '../src/index.js';
import { repository } from './support/repository.js';
import { BIN, ENV, runIn, workspace, worktreesOf } from './support/run.js';
import { expectValid } from './support/schemas.js';

import { codeOf, JUDGE } from './support/works.js';

const FIRST = { ada: 'Cache query results', bo: 'Memoise lookups', cy: 'Remember earlier answers' };
const SECOND = { ada: 'shard', bo: 'socket', cy: 'font' };
const AGENDA = `agents: [ada, bo, cy]
axes: { idea: { from: text, cap: 1 } }
quality: { scale: [0, 10] }
gates: { max_share: 0.5 }
`;

const poolOf = (...titles) =>
  JSON.stringify({ candidates: titles.map((title, at) => ({ id: `c${at + 1}`, quality: 9 - at, title })) });
const judge = (prompt) =>
  execFileSync(process.execPath, ['-e', JUDGE.replace(/.*appendFileSync.*/, '')], {
    input: prompt,
    encoding: 'utf8',
  });

const AGENTS = {
  plan: ({ agent }) => poolOf(FIRST[agent], `Tune each ${SECOND[agent]}`),
  judge: (_, prompt) => judge(prompt),
  build({ agent, folder }, prompt) {
    const word = prompt.includes('Tune each') ? SECOND[agent] : 'cache';
    writeFileSync(join(folder, `${agent}.js`), codeOf(word).join('\n'));
    return `status: completed\nsummary: Work on each ${word}\nhelped: ${agent !== 'bo'}\nlesson: Mind the ${word}.`;
  },
};

function campaign({ agenda = AGENDA, isInGit = true, script = '', ...roles } = {}) {
  const files = { 'agenda.yaml': agenda, 'code.js': 'code\n' };
  const space = isInGit
    ? repository(`git add -A; git commit -qm Agenda\n${script}`, files)
    : workspace(files);
  const asked = [];
  const step = (flags = []) =>
    space.run(['next', '--format', 'json', ...flags], { TMPDIR: process.env.TMPDIR });
  const answer = (task) =>
    writeFileSync(task.answer, { ...AGENTS, ...roles }[task.role](task, readFileSync(task.prompt, 'utf8')));
  /** Answers every task, until the round is at that step. */
  function until(wanted, flags) {
    for (let calls = 0; calls < 12; calls++) {
      const result = step(flags);
      expect(result.json, result.stderr).toBeDefined();
      if (result.json.step === wanted) return result;
      asked.push(`${result.json.step} ${result.json.tasks.map(({ agent }) => agent).join()}`.trim());
      result.json.tasks.forEach(answer);
    }
    throw new Error(`The round never came to ${wanted}: ${asked}`);
  }
  const state = () => space.shell('find . -name .git -prune -o -type f -printf "%p %T@\n" | sort').stdout;
  return { ...space, step, answer, until, asked, state, json: (name) => JSON.parse(space.read(name)) };
}

describe('a round', () => {
  test('needs no flag, and its folder can be measured again in a clone', () => {
    const { until, asked, json, git, root, shell } = campaign();
    const { status, json: ended } = until('done');
    expectValid('next', ended);
    expect(asked).toEqual(['plan ada,bo,cy', 'settle_plans', 'build ada,bo,cy', 'settle_work']);
    expect([status, json('rounds/1/allocation.json').objective.moves]).toEqual([0, 2]);
    expect(json('rounds/1/measurement.json')).toMatchObject({ verdict: 'healthy', sure: true, round: '1' });
    expect(shell('git status --porcelain --ignored -uall | grep "^!!" | grep -v /logs/').stdout).toBe('');
    expect(shell(`grep -rl "${root}" rounds ideas.yaml --exclude-dir=logs`).stdout).toBe('');

    git(
      'git add -A; git commit -qm "Round 1"; git clone -q . ../$(basename $PWD)-ci; mv ../$(basename $PWD)-ci ci',
    );
    const again =
      'measure rounds/1/allocation.json rounds/1/reports --changes rounds/1/patches/{agent}.patch';
    expect(runIn(`${root}/ci`, `${again} --ideas ideas.yaml --format json`).json).toEqual(ended.measurement);
    expect(runIn(`${root}/ci`, 'next --format json').json.measurement).toEqual(ended.measurement);
  });

  test('fails the gate where the agents built one thing, whatever they report', () => {
    const build = ({ agent, folder }) => {
      writeFileSync(join(folder, 'cache.js'), codeOf('cache').join('\n').replaceAll('Of', `By${agent}`));
      return `status: completed\nsummary: Tune each ${SECOND[agent]}`;
    };
    const { until, run } = campaign({ build });
    expect(until('done').status).toBe(1);
    expect(run('next --format tsv')).toMatchObject({ status: 1, stdout: '' });
    expect(run('next --no-fail').status).toBe(0);
  });

  test('changes nothing when it is called again, at any step', () => {
    const { step, answer, state, run } = campaign();
    for (let tasks = [null]; tasks.length > 0; tasks.forEach(answer)) {
      ({ tasks } = step().json);
      const before = state();
      const rows = tasks.map((task) => `${task.role}\t${task.folder}\t${task.prompt}\t${task.answer}\n`);
      expect(run('next --format tsv', { TMPDIR: process.env.TMPDIR }).stdout).toBe(rows.join(''));
      expect(state()).toBe(before);
    }
  });

  test('keeps planners from the pools, and the judge from the repository', () => {
    const { step, until, root } = campaign();
    for (const { folder, answer, agent } of step().json.tasks) {
      expect(readdirSync(folder).sort()).toEqual(['.git', 'README', 'agenda.yaml', 'code.js']);
      expect(basename(answer)).toBe(`${agent}.md`);
    }
    const [{ folder }] = until('settle_plans').json.tasks;
    expect([folder.startsWith(root), readdirSync(folder)]).toEqual([false, []]);
    until('build');
    expect(existsSync(folder)).toBe(false);
  });

  test('goes by reports outside git, where a planner reads the code and a builder starts with nothing', () => {
    const { step, until } = campaign({ isInGit: false });
    expect(readdirSync(step().json.tasks[0].folder)).toEqual(['code.js']);
    expect(until('build').json.tasks.map(({ folder }) => readdirSync(folder))).toEqual([[], [], []]);
    expect(until('done').json).toMatchObject({ commands: [], measurement: { verdict: 'healthy' } });
  });

  test('is the same step in the library, also when it is called twice at once', async () => {
    const { root, step } = campaign({ isInGit: false });
    const both = await Promise.all([next(root), next(join(root, 'agenda.yaml'))]);
    expect(both).toEqual([step().json, step().json]);
    for (const task of both[0].tasks) writeFileSync(task.answer, AGENTS.plan(task));
    expect((await next(root, { judge })).step).toBe('build');
  });
});

describe('an agent', () => {
  test('is asked to mend once and to replan once, and a worse answer costs it nothing', () => {
    const plan = (task, prompt) => {
      if (task.agent !== 'cy')
        return poolOf(FIRST[task.agent], ...(task.agent === 'bo' ? ['Tune each socket'] : []));
      if (prompt.includes('## What you answered before')) return 'I would rather not.';
      return JSON.stringify([
        { id: 'c1', quality: 8, title: FIRST.cy },
        { id: 'c2', quality: 'high', title: 'Tune each font' },
      ]);
    };
    const { until, asked, json, read } = campaign({ plan });
    until('build');
    expect(asked.filter((one) => !one.startsWith('settle'))).toEqual([
      'plan ada,bo,cy',
      'mend cy',
      expect.stringMatching(/^replan \w+$/),
    ]);
    expect(read('rounds/1/prompts/mend/cy.md')).toMatch(/Tune each font.*"high" is not a finite number/s);
    expect(read('rounds/1/pools/cy.md')).toBe(read('rounds/1/answers/plan/cy.md'));
    expect(json('rounds/1/allocation.json').assignments[2].candidate).toBe('c1');
  });

  test.each([
    ['require: [variety]', ['mend cy']],
    ['', []],
  ])('whose pool is one idea mends it only where the agenda requires variety: "%s"', (rule, expected) => {
    const plan = (task) => (task.agent === 'cy' ? poolOf(FIRST.cy, FIRST.cy) : AGENTS.plan(task));
    const { until, asked } = campaign({ agenda: AGENDA + rule, plan });
    until('build');
    expect(asked.filter((one) => one.startsWith('mend'))).toEqual(expected);
  });

  test.each([[['cy']], [['ada', 'bo', 'cy']]])('that crashes stops nobody: %s', (crashed) => {
    const { until, asked } = campaign({
      plan: (task) => (crashed.includes(task.agent) ? '' : AGENTS.plan(task)),
    });
    const { measurement } = until('done').json;
    expect(measurement.missing_reports.map(({ agent }) => agent)).toEqual(crashed);
    expect(asked.filter((one) => one.includes('cy'))).toEqual(['plan ada,bo,cy']);
  });

  test('is asked again for an answer that was deleted, unless a later step has used it', () => {
    const { until, step, root, read } = campaign();
    const remove = (name) => rmSync(join(root, 'rounds/1', name));
    until('settle_plans');
    remove('answers/plan/bo.md');
    expect(step().json.tasks).toMatchObject([{ role: 'plan', agent: 'bo' }]);
    until('build');
    remove('answers/plan/bo.md');
    until('done');
    const measured = read('rounds/1/measurement.json');
    remove('reports/bo.md');
    expect([step().json.tasks, read('rounds/1/measurement.json')]).toEqual([[], measured]);
  });

  test('may have a name that no branch could', () => {
    const { step } = campaign({ agenda: AGENDA.replace('ada, bo, cy', '"a b", "a-b", "c..d"') });
    expect(step().json.tasks.map(({ folder }) => existsSync(join(folder, 'code.js')))).toEqual([
      true,
      true,
      true,
    ]);
  });
});

describe('the judge', () => {
  test('is asked by next itself where there is one', () => {
    const { until, asked, write, root } = campaign();
    write({ '.git/judge.cjs': JUDGE });
    const { json } = until('done', ['--judge', `node ${root}/.git/judge.cjs`]);
    expect([asked, json.measurement.sure]).toEqual([['plan ada,bo,cy', 'build ada,bo,cy'], true]);
  });

  test.each([
    ['as a task', [], 4],
    ['as a command', ['--judge', 'false'], 0],
  ])('fails twice %s, and the round goes on unsettled', (_, flags, tasks) => {
    const { until, asked, run, shell, write } = campaign({
      judge: () => 'No idea.',
      build: (task) => AGENTS.build(task, 'Tune each'),
    });
    const { status, stderr } = until('done', flags);
    expect([status, asked.filter((one) => one.startsWith('settle')).length]).toEqual([3, tasks]);
    expect(stderr).toContain('stays unsettled');
    write({ '.git/judge.cjs': JUDGE });
    const [hint] = /rm -- \S+ && cohort next --judge claude/.exec(run('next').stdout);
    expect(shell(hint.replace('claude', '"node .git/judge.cjs"')).status).toBe(0);
  });
});

describe('the end of a round', () => {
  test('gives commands that merge what helped, and lose no work', () => {
    const build = (task, prompt) => {
      if (task.agent === 'cy') spawnGit(task.folder, 'switch', '--detach');
      return AGENTS.build(task, prompt);
    };
    const { until, git, shell } = campaign({ build, script: 'git branch round-1/ada' });
    until('done');
    const { merge, commands } = until('done', ['--choose', 'ada', '--choose', 'cy']).json;
    git(commands.join('\n'));
    expect([merge, shell('ls *.js').stdout]).toEqual([['ada', 'cy'], 'ada.js\ncode.js\ncy.js\n']);
    expect(shell('git show round-1-2/bo:bo.js; git worktree list | wc -l').stdout).toMatch(
      /^export const.*;1\n$/s,
    );
  });

  test('is the history of the next, which starts from the current commit', () => {
    const { until, step, run, git, read, json, shell } = campaign();
    until('build');
    expect(step(['--new'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/3 open tasks.*touch .*ada\.md/),
    });
    until('done');
    const first = read('rounds/1/measurement.json');
    git('commit later.js Later');
    expect(step(['--new']).json).toMatchObject({ round: '2', step: 'plan' });
    expect(json('rounds/2/round.json').git.base).toBe(shell('git rev-parse HEAD').stdout.trim());
    expect(read('rounds/2/prompts/plan/ada.md')).toMatch(/What did not help.*"Mind the \w+\."/s);
    expect(run('audit rounds --ideas ideas.yaml --format json')).toMatchObject({ stderr: '', status: 0 });
    until('done');
    expect([read('rounds/1/measurement.json'), run('trend rounds --format json').json.rounds]).toEqual([
      first,
      ['1', '2'],
    ]);
  });

  test('keeps a baseline that was given once', () => {
    const { until, step } = campaign({ agenda: `${AGENDA}metric: { key: ms, better: lower }` });
    until('done');
    step(['--baseline', '400']);
    expect(step().json.measurement.metric.baseline).toBe(400);
  });
});

const spawnGit = (folder, ...args) =>
  execFileSync('git', ['-C', folder, ...args], { env: ENV, stdio: 'ignore' });

test('uncommitted changes are named, since they reach no agent', () => {
  const { step } = campaign({ script: 'echo more >> code.js; echo "# A note" >> agenda.yaml' });
  expect(step().stderr).toMatch(/^cohort: warning: .* will not reach them: code\.js\.\n$/);
});

test.each([
  ['no agents', { agenda: AGENDA.replace(/agents.*\n/, '') }, 'agents: [ada, bo, cy]'],
  ['an agent that is a path', { agenda: AGENDA.replace('ada', '../ada') }, 'another name'],
  ['no commit', { script: 'git checkout -q --orphan fresh' }, 'no commit'],
])('%s is refused, and nothing is written', (_, options, message) => {
  const { step, root } = campaign(options);
  expect(step()).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(join(root, 'rounds'))).toBe(false);
});

describe('calls that overlap or are killed', () => {
  /** With `killAtGit`, the call is killed as it starts git for that time. */
  function call(root, killAtGit) {
    const env = { ...ENV, COHORT_WORKTREES: worktreesOf(root), TMPDIR: process.env.TMPDIR };
    if (killAtGit !== undefined) {
      const bin = join(root, '.git/killing');
      mkdirSync(bin, { recursive: true });
      writeFileSync(join(bin, 'calls'), '');
      writeFileSync(
        join(bin, 'git'),
        `#!/bin/sh\necho >>${bin}/calls\n[ $(wc -l <${bin}/calls) != ${killAtGit} ] || exec kill -9 $PPID\nPATH=\${PATH#*:} exec git "$@"`,
        { mode: 0o755 },
      );
      env.PATH = `${bin}:${env.PATH}`;
    }
    const child = spawn(process.execPath, [BIN, 'next', '--format', 'tsv'], { cwd: root, env });
    let stdout = '';
    child.stdout.on('data', (piece) => (stdout += piece));
    return new Promise((done) => child.on('close', (status) => done({ status, stdout })));
  }

  test('leave the round as one calm run does', async () => {
    const calm = campaign();
    calm.until('done');
    const { root, step, answer, read } = campaign();
    for (let tasks = [null]; tasks.length > 0; tasks.forEach(answer)) {
      expect((await call(root, 4)).status).toBeNull();
      for (const count of [7, 10, 14, 19, 27]) await call(root, count);
      const [one, other] = await Promise.all([call(root), call(root)]);
      expect([one, one.status]).toEqual([other, 0]);
      ({ tasks } = step().json);
    }
    for (const name of ['ideas.yaml', 'rounds/1/allocation.json', 'rounds/1/measurement.json'])
      expect(read(name)).toBe(calm.read(name));
  });

  test('leave no half-made worktree to an agent', () => {
    const { step, root, git } = campaign();
    const { folder } = step().json.tasks[0];
    git(`git worktree lock ${folder}; rm ${folder}/code.js ${root}/.git/worktrees/ada/cohort-ready.json`);
    expect([step().status, existsSync(join(folder, 'code.js'))]).toEqual([0, true]);
  });
});

test('the example keeps what gains in two rounds, avoids what did not help, and drops what fails its test', () => {
  const { read, shell } = workspace();
  const { status, stdout, stderr } = shell(`bash "${resolve('examples/rounds.sh')}" search`);
  expect(status, stderr).toBe(0);
  const stored = (name) => JSON.parse(read(`search/rounds/${name}.json`));
  const fates = (round) => stored(`${round}/works`).result.fates.map(({ fate }) => fate);
  expect([fates(1), fates(2)]).toEqual([
    ['kept', 'kept', 'no_gain'],
    ['adds_nothing', 'kept', 'failed_test'],
  ]);
  expect(stored('2/allocation').assignments[2].alternatives).toContainEqual(
    expect.objectContaining({ why_not: expect.objectContaining({ code: 'repeat', round: '1' }) }),
  );
  expect(stdout).toContain('git merge --no-edit round-2-result\n');
  expect(
    shell('cd search; git merge -q --no-edit round-2-result; node test.mjs && node bench.mjs').stdout,
  ).toBe('reads=200\n');
});
