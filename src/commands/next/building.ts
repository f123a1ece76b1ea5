// The second half of a round: build, settle the work with its patches, and measure.
import type { Diagnosed } from '../../base/diagnosed.js';
import { toDiagnostic } from '../../base/diagnostics.js';
import { isPresent } from '../../base/system/files.js';
import { createBriefWriter } from '../../briefs/brief.js';
import { buildingTask } from '../../briefs/tasks.js';
import { tryGit } from '../../changes/git/git.js';
import type { Measurement } from '../../formats.js';
import type { RoundFolder } from '../../next/folder.js';
import { aboutRounds } from '../../next/messages.js';
import { bytesAt, makeFolder, writeIfChanged } from '../../next/system/files.js';
import { patchOfBranch, patchOfWorktree } from '../../next/system/worktrees.js';
import { json } from '../../output/data.js';
import { usesChanges } from '../../round/agenda.js';
import { loadDocument } from '../inputs.js';
import { measureCommand } from '../measure.js';
import { settling } from './judging.js';
import { openTasks, started, type RoundContext, type Waiting } from './round.js';

export type Measured = Diagnosed<Measurement> & { readonly statesLimit: boolean };

/** A round that was measured asks nobody any more. It is measured again, since its gates, baseline or ideas may have changed. */
export async function building(running: RoundContext): Promise<Waiting | Measured> {
  const { folder, start, values } = running;
  const from = loadDocument({ path: folder.allocation }, ['allocation']);
  const builders = from.allocation.assignments
    .filter(({ candidate }) => candidate !== null)
    .map(({ agent }) => agent);
  const isOver = isPresent(folder.measurement);
  if (!isOver) {
    const order = createBriefWriter({ from });
    const waiting = await openTasks(
      running,
      'build',
      new Map(builders.map((agent) => [agent, buildingTask(order(agent))])),
    );
    if (waiting) return waiting;
    for (const agent of builders) await savePatch(running, agent);
  }

  const hasPatches = start.git !== null && builders.length > 0 && usesChanges(from.agenda);
  const stored = isOver ? loadDocument({ path: folder.measurement }, ['measurement']).measurement : null;
  if (stored && !isWhole(stored, folder, builders))
    return { result: stored, diagnostics: [], statesLimit: from.agenda.statesLimit };
  makeFolder(folder.reports);
  const pending = started(
    measureCommand,
    {
      ...values,
      plan: { path: folder.allocation },
      reports: { path: folder.reports },
      changes: hasPatches ? { path: folder.patch('{agent}') } : undefined,
      baseline: start.baseline ?? undefined,
    },
    running,
  );
  const settled = await settling(running, 'settle_work', pending, !isOver);
  if ('tasks' in settled) return settled;
  await writeIfChanged(folder.measurement, json(settled.done.result));
  return settled.done;
}

/** Whether all that the stored measurement was made from is still there. */
function isWhole({ changes }: Measurement, folder: RoundFolder, builders: readonly string[]): boolean {
  const files = [
    ...builders.map((agent) => folder.answer('build', agent)),
    ...(changes ?? []).map(({ agent }) => folder.patch(agent)),
  ];
  return files.every(isPresent);
}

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
