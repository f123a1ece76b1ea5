import { tally } from '../../base/collections.js';
import type { Diagnosed } from '../../base/diagnosed.js';
import { located } from '../../base/diagnostics.js';
import type { Trend } from '../../formats.js';
import { aboutHistory } from '../../history/messages.js';
import type { SettledIdea } from '../../ideas/work.js';
import { trendOf, type Round } from '../../measure/trend/trend.js';

export function trendOver(
  rounds: readonly Round[],
  ideas?: readonly SettledIdea[],
): Pick<Diagnosed<Trend>, 'result' | 'diagnostics'> {
  const repeated = [...tally(rounds.map(({ measurement }) => measurement.round))].filter(
    ([, times]) => times > 1,
  );
  return {
    result: trendOf(rounds, ideas),
    diagnostics: repeated.map(([round]) => located(aboutHistory.repeated_round(round))),
  };
}
