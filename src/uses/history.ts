import { basename } from 'node:path';
import type { Remembered } from '../ideas/closed.js';
import { clip } from '../messages/words.js';
import type { LoadedLog } from '../model/experiment.js';
import type { Measurement } from '../model/formats.js';
import { inRoundOrder } from '../model/order.js';
import { ofNamed, type Diagnostics } from './given.js';

/** One thing that --history names. */
export type HistorySource = { readonly name: string } & ({ readonly measurement: Measurement } | LoadedLog);

/** The experiments of earlier rounds, oldest first. The current round is no history, so that a rerun gives the same result. */
export function remembered(pasts: readonly HistorySource[], current: string | null): Remembered[] {
  const isCurrent = (round: string | null): boolean => round !== null && round.trim() === current?.trim();
  const fromLogs = pasts.flatMap((past) =>
    'log' in past
      ? past.log.experiments
          .filter(({ round }) => past.log.rounds_from === 'rebuilt' || !isCurrent(round))
          .map((experiment) => ({
            ...experiment,
            source: `experiment ${clip(experiment.id, 60)} of ${basename(past.name)}`,
          }))
      : [],
  );

  const measured = pasts
    .filter((past) => 'measurement' in past)
    .filter(({ measurement }) => !isCurrent(measurement.round));
  const fromRounds = inRoundOrder(measured, ({ measurement }) => measurement.round).flatMap(
    ({ name, measurement: { round, work = [] } }) =>
      work.map(({ agent, text, state, helped, lesson }): [string, Remembered] => [
        // A round that was measured twice is still one try.
        JSON.stringify([round ?? name, agent, text]),
        {
          text: text ?? '',
          round,
          lesson,
          source: `${agent} in ${basename(name)}`,
          outcome: state !== 'built' || helped === null ? null : helped ? 'helped' : 'not_helped',
        },
      ]),
  );
  return [...fromLogs, ...new Map(fromRounds).values()];
}

export function historyDiagnostics(pasts: readonly HistorySource[] = []): Diagnostics {
  return ofNamed(pasts.flatMap((past) => ('log' in past ? past.diagnostics : [])));
}
