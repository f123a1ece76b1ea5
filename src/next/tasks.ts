// Hands out tasks to agents, each with a folder, a prompt and the file for its answer.
import { dirname, join, posix, resolve } from 'node:path';
import { isPresent } from '../base/system/files.js';
import type { TaskPlace } from '../briefs/tasks.js';
import { branchOf } from '../round/files.js';
import { keepOnlyAnswer } from './answers.js';
import { gitOf, type RoundContext, type Task, type Waiting } from './context.js';
import { hasBegun, linkedFolder, makeFolder, writeIfChanged } from './files.js';
import type { AgentStep, RoundFolder } from './folder.js';
import { campaignPaths } from './git/checkout.js';
import { readyWorktree } from './git/ready.js';
import { findAgentWorktree } from './git/worktrees.js';

/** Returns null where all of the agents have answered. */
export async function openTasks(
  round: RoundContext,
  step: Exclude<AgentStep, 'combine'>,
  agents: readonly string[],
  promptFor: (agent: string) => string,
): Promise<Waiting | null> {
  const { folder } = round;
  const role = step === 'build' ? 'build' : 'plan';
  const isFirst = !hasBegun(folder);
  const open: { agent: string; text: string; workplace: string }[] = [];
  for (const agent of agents) {
    if (isPresent(folder.answer(step, agent))) await keepOnlyAnswer(round, folder.answer(step, agent));
    else
      open.push({
        agent,
        text: promptFor(agent),
        workplace: await prepareWorkplace(round, role, agent, isFirst),
      });
  }
  // The first prompt begins the round, so none is written until every folder is ready.
  const tasks: Task[] = [];
  for (const { agent, text, workplace } of open)
    tasks.push({
      role,
      agent,
      folder: resolve(workplace),
      ...(await writePrompt(folder, step, agent, text)),
    });
  return tasks.length > 0 ? { step, tasks } : null;
}

export async function writePrompt(
  folder: RoundFolder,
  step: AgentStep | 'judge',
  name: string,
  text: string,
): Promise<Pick<Task, 'prompt' | 'answer'>> {
  const prompt = resolve(folder.prompt(step, name));
  const answer = resolve(folder.answer(step, name));
  await writeIfChanged(prompt, text);
  makeFolder(dirname(answer));
  return { prompt, answer };
}

/** In git, an agent plans in the worktree in which it will build. */
async function prepareWorkplace(
  round: RoundContext,
  role: 'plan' | 'build',
  agent: string,
  isFirst: boolean,
): Promise<string> {
  const git = gitOf(round);
  if (git)
    return readyWorktree(round, {
      branch: branchOf(git.prefix, agent),
      start: git.base,
      found: findAgentWorktree(round, git, agent),
      isUnused: isFirst,
      subject: { title: `the worktree of ${agent}`, logName: `worktree-${agent}` },
    });
  if (role === 'plan') return linkedFolder(round.folder, agent);
  const empty = join(round.folder.workplaces, agent);
  makeFolder(empty);
  return empty;
}

/** A worktree's top is the repository's, so an agent is told where the agenda lies if that is elsewhere. */
export function taskPlaceOf(round: RoundContext): TaskPlace {
  if (!gitOf(round)) return { isInGit: false, agendaFolder: null };
  const agendaFolder = posix.dirname(campaignPaths(round)[0]!);
  return { isInGit: true, agendaFolder: agendaFolder === '.' ? null : agendaFolder };
}
