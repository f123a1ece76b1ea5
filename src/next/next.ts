// One call of next: it finds the campaign's round, and takes it as far as it goes without a model.
import { InputError, toDiagnostic } from '../base/diagnostics.js';
import { isPresent } from '../base/system/files.js';
import { withLock } from '../base/system/lock.js';
import { advanceRound, openCampaign, type OpenCampaign, type Pass } from './campaign.js';
import type { NextOptions, Reporter } from './context.js';
import { aboutRounds } from './messages.js';
import { outcomeOfPass, type NextOutcome } from './outcome.js';
import { hasBegun, latestRound } from './state/files.js';
import { roundAt } from './state/folder.js';

export async function callNext(options: NextOptions, reporter: Reporter): Promise<NextOutcome> {
  const campaign = openCampaign(options, reporter);
  return withLock(
    campaign.folder.rounds,
    async () => outcomeOfPass(await advanceLatest(campaign, options)),
    reporter.notify,
  );
}

async function advanceLatest(campaign: OpenCampaign, options: NextOptions): Promise<Pass> {
  const latest = latestRound(campaign.folder);
  const folder = roundAt(campaign.folder, latest);
  const isOver = isPresent(folder.measurement);
  // A round that was measured by a loop of the user's own is history, and no more.
  if (latest === 0 || (isOver && (options.new === true || !isPresent(folder.start))))
    return advanceRound(campaign, latest + 1, options);
  if (!options.new || !hasBegun(folder)) return advanceRound(campaign, latest, options);

  // --new may finish the open round. Its end must be seen, so no other is started. The baseline was meant for the next one.
  const pass = await advanceRound(campaign, latest, { ...options, baseline: undefined });
  if (!('tasks' in pass.stop)) return pass;
  const refusal = aboutRounds.tasks_open(
    folder.round,
    pass.stop.tasks.map(({ answer }) => answer),
  );
  throw new InputError([...pass.round.diagnostics, toDiagnostic(refusal)]);
}
