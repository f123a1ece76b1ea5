// Measures the round. A finished round is measured again where its gates, its baseline or its files have changed.
import { toDiagnostic } from '../../base/diagnostics.js';
import { EXIT, hasGate, measureExitCode, type Measured } from '../../measure/gates.js';
import { aboutMeasurement } from '../../measure/messages.js';
import { json } from '../../output/data.js';
import { allocationOf, isOpen, lostInputs, prepareWorks, storedMeasurement } from '../building.js';
import { gitOf, type RoundContext, type Step } from '../context.js';
import { writeIfChanged } from '../files.js';
import { warnIfHidden } from '../git/checkout.js';
import { settledSoFar } from '../judge.js';
import { diagnosticsIfUnchanged, rememberMeasuring } from '../last-measuring.js';

export const measureStep: Step = {
  name: 'measure',
  isNeeded: () => true,

  async run(round) {
    const lost = lostInputs(round);
    if (lost.length > 0) return asItWasStored(round, lost);
    const diagnostics = diagnosticsIfUnchanged(round);
    if (!diagnostics) return measure(round);
    const result = storedMeasurement(round)!;
    return {
      result,
      diagnostics,
      exitCode: measureExitCode(result, allocationOf(round).agenda, round.options),
    };
  },
};

async function measure(round: RoundContext): Promise<Measured> {
  const wasOpen = isOpen(round);
  const pending = prepareWorks(round);
  const measured = pending.finish(await settledSoFar(round, pending.ideaIndex));
  if (wasOpen && gitOf(round)) warnIfHidden(round);
  await writeIfChanged(round.folder.measurement, json(measured.result));
  // Only measuring finds the judge's failed answer, which the advice names.
  if (round.failedAnswer === undefined) await rememberMeasuring(round, measured.diagnostics, wasOpen);
  return measured;
}

/** The stored verdict may have been reached under other limits, so it can fail a gate, and cannot pass one. */
function asItWasStored(round: RoundContext, lost: readonly string[]): Measured {
  const { agenda } = allocationOf(round);
  const result = storedMeasurement(round)!;
  const exitCode = hasGate(agenda, round.options)
    ? measureExitCode(result, agenda, round.options) || EXIT.inconclusive
    : EXIT.done;
  return {
    result,
    diagnostics: [toDiagnostic(aboutMeasurement.inputs_lost(lost), round.folder.path)],
    exitCode,
  };
}
