// The first half of a round: plan, mend, settle the plans, allocate and replan.
import { withNotesOnce } from '../../base/diagnostics.js';
import { isPresent, readFound } from '../../base/system/files.js';
import { briefsFor, createBriefWriter, type BriefRequest } from '../../briefs/brief.js';
import { checkFiles } from '../../briefs/check.js';
import { earlierAnswer, mendSections, planningTask } from '../../briefs/tasks.js';
import type { Allocation } from '../../formats.js';
import type { RoundFolder } from '../../next/folder.js';
import { bytesAt, writeIfChanged } from '../../next/system/files.js';
import { json } from '../../output/data.js';
import type { Agenda } from '../../round/agenda.js';
import { candidatesOf, flawOf, isSetback, type Pool } from '../../round/pool.js';
import type { AgentSource } from '../../round/read/authorship.js';
import { planFrom } from '../../round/read/plan.js';
import { readPools } from '../../round/read/pools.js';
import { allocateCommand } from '../allocate.js';
import { briefCommand } from '../brief.js';
import { filesOfAgents, loadDocument } from '../inputs.js';
import type { Input } from '../option-types.js';
import { settling } from './judging.js';
import { openTasks, started, type RoundContext, type Waiting } from './round.js';

/** null once the round has its allocation. */
export async function planning(running: RoundContext): Promise<Waiting | null> {
  const { folder } = running;
  if (isPresent(folder.allocation)) return null;
  const first = isPresent(folder.firstAllocation)
    ? loadDocument({ path: folder.firstAllocation }, ['allocation']).allocation
    : null;
  const waiting = await (first ? replanning(running, first) : pooling(running));
  if (waiting) return waiting;

  const pending = started(
    allocateCommand,
    { ...historyOf(folder), agenda: { path: folder.agenda }, pools: poolsOf(running) },
    running,
  );
  const hasJudgeFailed = first?.diagnostics.some(({ code }) => code === 'judge_failed') ?? false;
  const settled = await settling(running, 'settle_plans', pending, !hasJudgeFailed);
  if ('tasks' in settled) return settled;
  const { result, diagnostics } = await settled.done;
  const isFinal = first !== null || toReplan(folder, result).length === 0;
  await writeIfChanged(isFinal ? folder.allocation : folder.firstAllocation, json(result));
  if (isFinal) running.diagnostics.push(...withNotesOnce(diagnostics));
  return planning(running);
}

/** allocate takes a folder with no pool in it for a wrong path. Here it is a round in which nobody planned. */
function poolsOf({ agenda, folder: { pools: path } }: RoundContext): Input {
  const { files } = readPools(filesOfAgents({ path }).sources, agenda, []);
  return files.length > 0 ? { path } : { name: path, data: [] };
}

const historyOf = ({
  round,
  rounds,
  ideas,
}: RoundFolder): { round: string; history: Input[]; ideas: Input } => ({
  round,
  history: [{ path: rounds }],
  ideas: { path: ideas },
});

function requestFrom(running: RoundContext, path: string): BriefRequest {
  return started(briefCommand, { ...historyOf(running.folder), from: { path } }, running).result;
}

async function pooling(running: RoundContext): Promise<Waiting | null> {
  const { folder } = running;
  const request = requestFrom(running, folder.agenda);
  const briefs = [...briefsFor(request)];
  const plans = await openTasks(
    running,
    'plan',
    new Map(briefs.map(([agent, brief]) => [agent, planningTask(brief)])),
  );
  if (plans) return plans;

  const plan = { ...planFrom(request.from, request), diagnostics: [] };
  const mends = new Map<string, string>();
  for (const [agent, brief] of briefs) {
    const path = folder.answer('plan', agent);
    const pools = [{ name: path, root: '', sources: [answerOf(agent, path)], folders: [], areAll: false }];
    const faults = checkFiles({ plan, pools, reports: [], ideas: request.ideas }).diagnostics.filter(
      ({ severity }) => severity !== 'note',
    );
    if (faults.length > 0 && !hasGivenUp(path))
      mends.set(agent, planningTask(brief, ...quotedFrom(agent, path, plan.agenda), ...mendSections(faults)));
  }
  const waiting = await openTasks(running, 'mend', mends);
  if (waiting) return waiting;
  for (const [agent] of briefs) {
    const mended = folder.answer('mend', agent);
    const counts = mends.has(agent) && isUsable(agent, mended, plan.agenda);
    await writeIfChanged(folder.pool(agent), bytesAt(counts ? mended : folder.answer('plan', agent)) ?? '');
  }
  return null;
}

async function replanning(running: RoundContext, first: Allocation): Promise<Waiting | null> {
  const { folder } = running;
  const request = { ...requestFrom(running, folder.firstAllocation), replan: true };
  const [brief, { agenda }] = [createBriefWriter(request), request.from];
  const agents = toReplan(folder, first);
  const promptOf = (agent: string): string =>
    planningTask(brief(agent), ...quotedFrom(agent, folder.pool(agent), agenda));
  const waiting = await openTasks(
    running,
    'replan',
    new Map(agents.map((agent) => [agent, promptOf(agent)])),
  );
  if (waiting) return waiting;
  for (const agent of agents) {
    const answers = (['replan', 'mend', 'plan'] as const).map((step) => folder.answer(step, agent));
    const latest = answers.find((path) => isUsable(agent, path, agenda));
    if (latest) await writeIfChanged(folder.pool(agent), bytesAt(latest)!);
  }
  return null;
}

/** An empty answer is how a task is given up, so its agent is asked no more. */
function hasGivenUp(answer: string): boolean {
  return bytesAt(answer)?.toString().trim() === '';
}

function toReplan(folder: RoundFolder, { assignments }: Allocation): string[] {
  return assignments
    .filter(isSetback)
    .map(({ agent }) => agent)
    .filter(
      (agent) => !hasGivenUp(folder.answer('plan', agent)) && !hasGivenUp(folder.answer('mend', agent)),
    );
}

const answerOf = (agent: string, path: string): AgentSource => ({
  agent,
  pathDecides: true,
  name: path,
  ...readFound(path),
});

function poolAt(agent: string, path: string, agenda: Agenda): Pool {
  return readPools([answerOf(agent, path)], agenda, [agent]).pools.find((pool) => pool.agent === agent)!;
}

/** Only such an answer takes the place of an earlier one. */
function isUsable(agent: string, path: string, agenda: Agenda): boolean {
  return candidatesOf(poolAt(agent, path, agenda)).some((candidate) => flawOf(candidate, agenda) === null);
}

function quotedFrom(agent: string, path: string, agenda: Agenda): string[] {
  return earlierAnswer(poolAt(agent, path, agenda), String(bytesAt(path) ?? ''));
}
