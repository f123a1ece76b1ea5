// Hands out tasks to agents, each with a folder, a prompt and the file for its answer.
import { dirname, resolve } from 'node:path';
import { isPresent } from '../../base/system/files.js';
import type { Scoring } from '../../briefs/scoring.js';
import type { TaskPlace } from '../../briefs/tasks.js';
import { branchOf } from '../../round/files.js';
import { steeringAtStart } from '../checks/protection.js';
import { isInGit, type GitRound, type RoundContext, type Task, type Waiting } from '../context.js';
import { agendaFolderOf } from '../git/checkout.js';
import { readyWorktree } from '../git/ready.js';
import { worktreesOf } from '../git/worktrees.js';
import { hasBegun, makeFolder, writeMasked } from '../state/files.js';
import type { AgentStep } from '../state/folder.js';
import { takeAnswer } from './answers.js';
import { plainFolder } from './workplaces.js';

/** Returns null where all of the agents have answered. `createPrompter` is called only where one has not. */
export async function openTasks(
  round: RoundContext,
  step: Exclude<AgentStep, 'combine'>,
  agents: readonly string[],
  createPrompter: () => (agent: string) => string,
): Promise<Waiting | null> {
  const { folder } = round;
  const role = step === 'build' ? 'build' : 'plan';
  const unanswered: string[] = [];
  for (const agent of agents) {
    if (isPresent(folder.answer(step, agent))) await takeAnswer(round, { step, name: agent });
    else unanswered.push(agent);
  }
  if (unanswered.length === 0) return null;

  const promptFor = createPrompter();
  const workplaceOf = isInGit(round)
    ? worktreeMaker(round)
    : (agent: string) => plainFolder(folder, role, agent);
  const open: { agent: string; text: string; workplace: string }[] = [];
  for (const agent of unanswered)
    open.push({ agent, text: promptFor(agent), workplace: await workplaceOf(agent) });
  // The first prompt begins the round, so none is written until every folder is ready.
  const tasks: Task[] = [];
  for (const { agent, text, workplace } of open)
    tasks.push({
      role,
      agent,
      folder: resolve(workplace),
      ...(await writePrompt(round, step, agent, text)),
    });
  return { step, tasks };
}

export async function writePrompt(
  round: RoundContext,
  step: AgentStep | 'judge',
  name: string,
  text: string,
): Promise<Pick<Task, 'prompt' | 'answer'>> {
  const { folder } = round;
  const prompt = resolve(folder.prompt(step, name));
  const answer = resolve(folder.answer(step, name));
  await writeMasked(round, prompt, text);
  makeFolder(dirname(answer));
  return { prompt, answer };
}

/** In git, an agent plans in the worktree in which it will build. */
function worktreeMaker(round: GitRound): (agent: string) => Promise<string> {
  const { repository, prefix, base } = round.git;
  const worktrees = worktreesOf(repository);
  const isUnused = !hasBegun(round.folder);
  return (agent) =>
    readyWorktree(round, {
      branch: branchOf(prefix, agent),
      start: base,
      found: worktrees.pathOf(branchOf(prefix, agent)),
      isUnused,
      subject: { title: `the worktree of ${agent}`, logName: `worktree-${agent}` },
    });
}

/** A worktree's top is the repository's, so an agent is told where the agenda lies if that is elsewhere. */
export function taskPlaceOf({ git }: RoundContext): TaskPlace {
  return { isInGit: git !== null, agendaFolder: git && agendaFolderOf(git.campaignPaths) };
}

export function scoringOf(round: RoundContext): Scoring {
  const { trial } = round.works;
  return {
    baseline: trial?.runs[0] ?? round.start.baseline,
    unit: trial?.printed?.unit,
    ...(isInGit(round) && { steering: steeringAtStart(round), pythonPaths: round.git.pythonPaths() }),
  };
}
