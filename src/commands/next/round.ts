// A round in progress, and how it asks its agents.
import { resolve } from 'node:path';
import { toDiagnostic, refuse } from '../../base/diagnostics.js';
import { isInside, isPresent, realPaths, startOfFile } from '../../base/system/files.js';
import { refuseIfUnwritten, makeFolderOf } from '../../base/system/write.js';
import { gitOrRefuse } from '../../changes/git/branches.js';
import type { Repository } from '../../changes/git/git.js';
import { isRoundFile } from '../../changes/round-files.js';
import type { Diagnostic, Next } from '../../formats.js';
import type { AgentStep, RoundFolder, Start } from '../../next/folder.js';
import { aboutRounds } from '../../next/messages.js';
import { linkedFolder, makeFolder, writeIfChanged } from '../../next/system/files.js';
import { makeWorktree, uncommittedIn } from '../../next/system/worktrees.js';
import type { Agenda } from '../../round/agenda.js';
import type { Command, Frontend, OptionTable, OptionValues } from '../command.js';
import type { MEASURE_OPTIONS } from '../measure.js';
import { readers } from '../readers.js';
import type { JUDGE_OPTIONS } from '../shared-options.js';

export interface RoundContext {
  readonly folder: RoundFolder;
  readonly start: Start;
  readonly agenda: Agenda;
  /** As the user's own git would check it out. null outside git. */
  readonly repository: Repository | null;
  readonly values: OptionValues<typeof MEASURE_OPTIONS & typeof JUDGE_OPTIONS>;
  readonly frontend: Frontend;
  /** What this call has to say. Each step adds to it. */
  readonly diagnostics: Diagnostic[];
}

/** The step that the round waits at. */
export type Waiting = Pick<Next, 'step' | 'tasks'>;

/** Starts one of the single commands, as if with only these options. */
export function started<Arguments extends OptionTable, Options extends OptionTable, Done>(
  definition: Command<Arguments, Options, OptionTable, Done>,
  values: Partial<OptionValues<Arguments & Options>>,
  { frontend }: RoundContext,
): Done {
  return definition.start(values as OptionValues<Arguments & Options>, { ...frontend, readers });
}

/** From agent to prompt. null where all of them have answered. */
export async function openTasks(
  running: RoundContext,
  step: AgentStep,
  prompts: ReadonlyMap<string, string>,
): Promise<Waiting | null> {
  const { folder } = running;
  const tasks: Next['tasks'] = [];
  for (const [agent, text] of prompts) {
    const [prompt, answer] = [resolve(folder.prompt(step, agent)), resolve(folder.answer(step, agent))];
    if (isPresent(answer)) continue;
    const role = step === 'build' ? 'build' : 'plan';
    tasks.push({ role, agent, folder: resolve(await workplace(running, role, agent)), prompt, answer });
    await writeIfChanged(prompt, text);
    refuseIfUnwritten(makeFolderOf(answer), answer);
  }
  if (tasks.length > 0 && (step === 'plan' || step === 'build')) warnOfUncommitted(running);
  return tasks.length > 0 ? { step, tasks } : null;
}

/** In git, an agent plans in the worktree in which it will build. */
async function workplace(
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

  const ours = [...realPaths([folder.agenda, folder.ideas, folder.rounds])];
  const changed = gitOrRefuse(() => uncommittedIn(repository)).filter((name) => {
    const path = resolve(repository.top, name);
    const isOurs = name.endsWith('.rounds.lock') || ours.some((own) => isInside(path, own));
    return !isOurs && !isRoundFile(name, () => startOfFile(path), agenda);
  });
  if (changed.length > 0) diagnostics.push(toDiagnostic(aboutRounds.uncommitted(changed, start.git.base)));
}
