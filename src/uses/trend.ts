import { trendOf, type Round } from '../measure/trend.js';
import { finding, located } from '../messages/diagnostics.js';
import { tally } from '../model/collections.js';
import type { Trend } from '../model/formats.js';
import type { Entry } from '../model/ideas.js';
import type { Diagnosed } from './given.js';

export function trendOver(
  rounds: readonly Round[],
  ideas?: readonly Entry[],
): Pick<Diagnosed<Trend>, 'result' | 'diagnostics'> {
  const repeated = [...tally(rounds.map(({ measurement }) => measurement.round))].filter(
    ([, times]) => times > 1,
  );
  return {
    result: trendOf(rounds, ideas),
    diagnostics: repeated.map(([round]) => located(finding('repeated_round', round))),
  };
}
