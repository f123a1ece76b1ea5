// Measures the round. A finished round is measured again, since its gates, baseline or ideas may have changed.
import { toDiagnostic } from '../../base/diagnostics.js';
import { EXIT, hasGate, measureExitCode } from '../../measure/gates.js';
import { aboutMeasurement } from '../../measure/messages.js';
import type { Measured } from '../../measure/prepare.js';
import { json } from '../../output/data.js';
import { allocationOf, isOpen, lostInputs, prepareWorks, storedMeasurement } from '../building.js';
import { gitOf, type RoundContext, type Step } from '../context.js';
import { writeIfChanged } from '../files.js';
import { warnIfHidden } from '../git/checkout.js';
import { settledSoFar } from '../judge.js';

export const measureStep: Step = {
  name: 'measure',
  isNeeded: () => true,

  async run(round) {
    const lost = lostInputs(round);
    if (lost.length > 0) return asItWasStored(round, lost);
    const pending = prepareWorks(round);
    const measured = pending.finish(await settledSoFar(round, pending.ideaIndex));
    if (isOpen(round) && gitOf(round)) warnIfHidden(round);
    await writeIfChanged(round.folder.measurement, json(measured.result));
    return measured;
  },
};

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
