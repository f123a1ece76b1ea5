import { resolve } from 'node:path';
import { uniqueBy } from '../base/collections.js';
import type { Diagnosed } from '../base/diagnosed.js';
import { InputError, refuse, toDiagnostic } from '../base/diagnostics.js';
import { statOf } from '../base/system/files.js';
import type { Measurement, Trend } from '../formats.js';
import { campaignOf, staleWarnings, type NamedMeasurement } from '../history/campaign.js';
import { aboutHistory } from '../history/messages.js';
import { measurementIn } from '../history/sources.js';
import { readEach } from '../inputs/history.js';
import type { Input } from '../inputs/input.js';
import { loadDocument, readSettledIdeas } from '../inputs/load.js';
import { campaignIdeasFor } from '../inputs/round-folder.js';
import { trendExitCode } from '../measure/gates.js';
import { trendOf } from '../measure/trend/trend.js';
import { recordsIn } from '../round/discover.js';
import { defineCommand, option, requiredOption } from './command.js';
import { deliver } from './frontends/outputs.js';
import { inputOf, listOf, switchOption, wholeNumber } from './option-types.js';
import { formatsOf } from './render.js';
import { formatOption, ideasOption } from './shared-options.js';

export const trendCommand = defineCommand({
  summary: 'follow concentration across rounds',
  description: 'Show concentration round by round, and name the drift and the missing reports that recur.',
  examples: ['cohort trend measurements --fail-after 3'],
  arguments: {
    measurements: requiredOption(
      '<measurements...>',
      listOf(inputOf<Measurement>('an object'), 'a list of one measurement or more', 1),
      'files written by measure -o, or a folder of them',
    ),
  },
  options: { ideas: ideasOption },
  flags: {
    format: formatOption(formatsOf('trend')),
    failAfter: option(
      '<k>',
      wholeNumber(1),
      'exit 1 when the last k conclusive rounds all collapsed, and 3 when the last k rounds are all inconclusive',
      { heading: 'Gates' },
    ),
    allowInconclusive: switchOption('exit 0 in place of 3', { heading: 'Gates' }),
  },

  start({ measurements: inputs, ideas }): Diagnosed<Trend> {
    const all = inputs.flatMap(measurementsAt);
    const measurements = uniqueBy(all, ({ name }) => resolve(name));
    const campaign = campaignOf([{ name: '', measurements, logs: [], diagnostics: [] }]);
    return {
      result: trendOf(campaign, readSettledIdeas(ideas) ?? campaignIdeasFor(inputs)),
      diagnostics: [
        ...campaign.repeated.map((round) => toDiagnostic(aboutHistory.repeated_round(round))),
        ...staleWarnings(campaign),
      ],
    };
  },

  run(start, flags) {
    const done = start();
    return deliver(done, flags, trendExitCode(done.result, flags));
  },
});

/** In code, a measurement with no round goes by its place in the list. */
function measurementsAt(given: Input, at: number): NamedMeasurement[] {
  if (!('path' in given && statOf(given.path)?.isDirectory()))
    return [
      {
        name: 'path' in given ? given.path : String(at + 1),
        measurement: loadDocument(given, ['measurement']).measurement,
      },
    ];
  const inside = Array.from(readEach(recordsIn(given.path).paths), measurementIn).flatMap((measured) => {
    if (measured instanceof InputError) throw measured;
    return measured ?? [];
  });
  return inside.length > 0 ? inside : refuse(aboutHistory.no_measurements(), given.path);
}
