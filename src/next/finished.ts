// A finished round asks no agent. It follows the agenda's gates and the user's flags, and is measured again.
import { toDiagnostic } from '../base/diagnostics.js';
import type { Measurement } from '../formats.js';
import { lostInputsOf, readMeasurement } from '../inputs/round-folder.js';
import { EXIT, hasGate, measureExitCode } from '../measure/gates.js';
import { aboutMeasurement } from '../measure/messages.js';
import { checkBaseline } from '../measure/prepare.js';
import type { RoundContext, RoundEnd } from './context.js';
import { askUntilSettled } from './prompts/judge.js';
import { isResultMerged } from './result/branch.js';
import { decideResult } from './result/decide.js';
import { allocationOf, followAgenda } from './state/allocation.js';
import { measureRound, prepareWorks } from './state/built.js';
import { updateStart } from './state/files.js';

export async function revisit(round: RoundContext): Promise<RoundEnd> {
  const { folder, options } = round;
  await followAgenda(round);
  const { baseline = round.start.baseline } = options;
  const isNewBaseline = baseline !== round.start.baseline;
  if (isNewBaseline)
    checkBaseline(options.baseline, allocationOf(round).agenda, round.works.baseline !== null);
  round.start = { ...round.start, baseline };
  // On the agents' word, the baseline decides which work is the best, until the user has taken the result.
  if (options.choose || (isNewBaseline && round.works.result?.by === 'reports' && !isResultMerged(round)))
    await decideResult(round);
  if (isNewBaseline) await updateStart(round, {});

  const stored = readMeasurement(folder.path)!;
  const lost = lostInputsOf(folder.path, stored);
  if (lost.length > 0) return asItWasStored(round, stored, lost);
  if (options.judge && stored.sure === false)
    await askUntilSettled(round, 'settle_work', prepareWorks(round).ideaIndex);
  return measureRound(round);
}

/** The stored verdict may have been reached under other limits, so it can fail a gate, and cannot pass one. */
function asItWasStored(round: RoundContext, result: Measurement, lost: readonly string[]): RoundEnd {
  const { agenda } = allocationOf(round);
  const exitCode = hasGate(agenda, round.options)
    ? measureExitCode(result, agenda, round.options) || EXIT.inconclusive
    : EXIT.done;
  const diagnostics = [toDiagnostic(aboutMeasurement.inputs_lost(lost), round.folder.path)];
  return { result, diagnostics, exitCode, failedAnswer: null };
}
