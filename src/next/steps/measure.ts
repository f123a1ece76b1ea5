// Measures the round. A finished round is measured again, since its gates, baseline or ideas may have changed.
import { isPresent } from '../../base/system/files.js';
import type { Measurement } from '../../formats.js';
import { loadDocument } from '../../inputs/load.js';
import { measureExitCode } from '../../measure/gates.js';
import { json } from '../../output/data.js';
import { allocationOf, buildersOf, isOpen, prepareWorks } from '../building.js';
import type { RoundContext, Step } from '../context.js';
import { settledSoFar } from '../judge.js';
import { writeIfChanged } from '../system/files.js';

export const measureStep: Step = {
  name: 'measure',
  isNeeded: () => true,

  async run(round) {
    const { folder, options } = round;
    const stored = isOpen(round)
      ? null
      : loadDocument({ path: folder.measurement }, ['measurement']).measurement;
    if (stored && !hasAllInputs(round, stored))
      return {
        result: stored,
        diagnostics: [],
        exitCode: measureExitCode(stored, allocationOf(round).agenda, options),
      };
    const pending = prepareWorks(round);
    const measured = pending.finish(await settledSoFar(round, pending.ideaIndex));
    await writeIfChanged(folder.measurement, json(measured.result));
    return measured;
  },
};

function hasAllInputs(round: RoundContext, { changes = [] }: Measurement): boolean {
  const { folder } = round;
  const reports = buildersOf(round).map((agent) => folder.answer('build', agent));
  return [...reports, ...changes.map(({ agent }) => folder.patch(agent))].every(isPresent);
}
