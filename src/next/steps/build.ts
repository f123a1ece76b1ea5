// Asks each agent that got a candidate to build it, and stores what each one changed.
import { toDiagnostic } from '../../base/diagnostics.js';
import { createBriefWriter } from '../../briefs/brief.js';
import { buildingTask } from '../../briefs/tasks.js';
import { tryGit } from '../../changes/git/git.js';
import { allocationOf, buildersOf, isOpen } from '../building.js';
import type { RoundContext, Step } from '../context.js';
import { aboutRounds } from '../messages.js';
import { bytesAt, writeIfChanged } from '../system/files.js';
import { patchOfBranch, patchOfWorktree } from '../system/worktrees.js';
import { openTasks } from '../tasks.js';

export const buildStep: Step = {
  name: 'build',
  isNeeded: isOpen,

  async run(round) {
    const orderFor = createBriefWriter({ from: allocationOf(round) });
    const waiting = await openTasks(round, 'build', buildersOf(round), (agent) =>
      buildingTask(orderFor(agent)),
    );
    if (!waiting) for (const agent of buildersOf(round)) await savePatch(round, agent);
    return waiting;
  },
};

async function savePatch(
  { folder, start: { git }, repository, diagnostics }: RoundContext,
  agent: string,
): Promise<void> {
  if (!git) return;
  const path = folder.patch(agent);
  const patch = tryGit(
    () =>
      patchOfWorktree(folder.worktree(agent), git.base) ??
      bytesAt(path) ??
      (repository && patchOfBranch(repository, git, agent)),
  );
  if (Buffer.isBuffer(patch)) await writeIfChanged(path, patch);
  else
    diagnostics.push(
      toDiagnostic(
        { ...(patch ?? aboutRounds.work_not_found(agent)), severity: 'warning' },
        folder.worktree(agent),
      ),
    );
}
