// Hands out tasks to agents, each with a folder, a prompt and the file for its answer.
import { dirname, resolve } from 'node:path';
import { refuse, toDiagnostic } from '../base/diagnostics.js';
import { isInside, isPresent, realPaths, startOfFile } from '../base/system/files.js';
import { lockFileOf } from '../base/system/lock.js';
import { gitOrRefuse } from '../changes/git/branches.js';
import { isRoundFile } from '../changes/round-files.js';
import type { RoundContext, Task, Waiting } from './context.js';
import type { AgentStep } from './folder.js';
import { aboutRounds } from './messages.js';
import { linkedFolder, makeFolder, writeIfChanged } from './system/files.js';
import { makeWorktree, uncommittedIn } from './system/worktrees.js';

/** Returns null where all of the agents have answered. */
export async function openTasks(
  round: RoundContext,
  step: AgentStep,
  agents: readonly string[],
  promptFor: (agent: string) => string,
): Promise<Waiting | null> {
  const { folder } = round;
  const role = step === 'build' ? 'build' : 'plan';
  const tasks: Task[] = [];
  for (const agent of agents.filter((one) => !isPresent(folder.answer(step, one)))) {
    const prompt = resolve(folder.prompt(step, agent));
    const answer = resolve(folder.answer(step, agent));
    const text = promptFor(agent);
    tasks.push({ role, agent, folder: resolve(await prepareWorkplace(round, role, agent)), prompt, answer });
    await writeIfChanged(prompt, text);
    makeFolder(dirname(answer));
  }
  if (tasks.length > 0 && (step === 'plan' || step === 'build')) warnOfUncommitted(round);
  return tasks.length > 0 ? { step, tasks } : null;
}

/** In git, an agent plans in the worktree in which it will build. */
async function prepareWorkplace(
  { folder, start, repository }: RoundContext,
  role: 'plan' | 'build',
  agent: string,
): Promise<string> {
  if (start.git)
    await makeWorktree(
      repository ?? refuse(aboutRounds.base_not_here(start.git.base), folder.start),
      folder,
      start.git,
      agent,
    );
  else if (role === 'plan') return linkedFolder(folder, agent);
  else makeFolder(folder.worktree(agent));
  return folder.worktree(agent);
}

function warnOfUncommitted({ folder, start, agenda, repository, diagnostics }: RoundContext): void {
  if (!repository || !start.git) return;
  const ours = [
    ...realPaths([folder.agenda, folder.ideas, folder.rounds]),
    resolve(lockFileOf(folder.rounds)),
  ];
  const changed = gitOrRefuse(() => uncommittedIn(repository)).filter((name) => {
    const path = resolve(repository.top, name);
    return (
      !ours.some((own) => isInside(path, own)) && !isRoundFile(name, () => startOfFile(path), agenda.agenda)
    );
  });
  if (changed.length > 0) diagnostics.push(toDiagnostic(aboutRounds.uncommitted(changed, start.git.base)));
}
