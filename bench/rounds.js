// Whole rounds through next, in git and with no commands. The agents are scripted, and their time is not counted.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cohortOf } from './cohorts.js';
import { cohort, here, medians, runForCpuTime } from './harness.js';
import { ratio } from './targets.js';

const JUDGE = here('../examples/stand-in-judge.js');

const KINDS = [
  { judge: 'command', flags: ['--judge', `node "${JUDGE}"`], candidates: 8 },
  { judge: 'task', flags: [], candidates: 3 },
  { judge: 'task', flags: [], candidates: 8 },
];

function writeProject(folder, { agenda, pools }) {
  mkdirSync(join(folder, 'src'), { recursive: true });
  writeFileSync(join(folder, 'src', 'index.js'), 'export {};\n');
  const axes = { ...agenda.axes, idea: { from: 'text', cap: 1 } };
  const metric = { key: 'ms', better: 'lower' };
  const agents = pools.map(({ agent }) => agent);
  writeFileSync(join(folder, 'agenda.yaml'), JSON.stringify({ ...agenda, agents, axes, metric }));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=', ...args], { cwd: folder });
  git('init', '-qb', 'main');
  git('add', '-A');
  git('commit', '-qm', 'Start');
}

function answerTo({ role, agent, folder, prompt }, pools) {
  const input = readFileSync(prompt, 'utf8');
  if (role === 'judge') return execFileSync(process.execPath, [JUDGE], { input });
  const at = pools.findIndex((pool) => pool.agent === agent);
  if (role === 'plan') return JSON.stringify(pools[at]);
  const [, candidate] = /^candidate: (\w+)/m.exec(input);
  const { title, summary, labels } = pools[at].candidates.find(({ id }) => id === candidate);
  const code = Array.from({ length: 30 }, (_, line) => `const work${at}_${line} = step${at}(${line});\n`);
  writeFileSync(join(folder, 'src', `${agent}.js`), code.join(''));
  return JSON.stringify({ status: 'completed', candidate, title, summary, labels, ms: 900 + at });
}

/** Returns the CPU time of all calls, git's included. */
function runRound(folder, pools, flags) {
  for (let total = 0; ;) {
    const { stdout, cpuTime } = runForCpuTime(
      folder,
      cohort('next', '--baseline', '1000', '--format', 'json', ...flags),
    );
    total += cpuTime;
    const { tasks } = JSON.parse(stdout);
    if (tasks.length === 0) return total;
    for (const task of tasks) writeFileSync(task.answer, answerTo(task, pools));
  }
}

/** Returns the round's CPU time, and the times of next and show once it is over. */
function timeRound(folder, size, { flags, candidates }) {
  const { agenda, pools: whole } = cohortOf('caps', size, { texts: true });
  const pools = whole.map((pool) => ({ ...pool, candidates: pool.candidates.slice(0, candidates) }));
  writeProject(folder, { agenda, pools });
  const cpuTime = runRound(folder, pools, flags);
  return {
    cpuTime,
    ...medians(folder, 9, { next: cohort('next'), show: cohort('show', 'rounds/1/measurement.json') }),
  };
}

export function rounds() {
  const scratch = mkdtempSync(join(tmpdir(), 'cohort-bench-'));
  process.env.COHORT_WORKTREES = join(scratch, 'worktrees');
  for (const [at, kind] of KINDS.entries()) {
    const [few, many] = [50, 200].map((size) => timeRound(join(scratch, `${at}-${size}`), size, kind));
    const name = `a round of ${kind.candidates} candidates each, with the judge as a ${kind.judge}`;
    ratio(`${name}, CPU time, 200 over 50 agents`, many.cpuTime, few.cpuTime, 5);
    ratio('next once that round of 50 is over, over show', few.next, few.show, 2);
  }
  rmSync(scratch, { recursive: true });
}
