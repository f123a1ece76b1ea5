// Which round each row of a log is of.
import { tally } from '../../base/collections.js';
import type { Log, LogRow } from '../experiment.js';

/** A row as it was read. One with no text is lost, and a broken one has only what could be made out. */
export type Written = LogRow & { readonly isBroken?: true };

/** `rows` are as the file has them, and come back in `order`. A lost row's round is null where it cannot be told. */
export function withRounds(
  rows: readonly Written[],
  hasColumn: boolean,
  order: readonly number[],
): { rows: readonly Written[]; from: Log['rounds_from'] } {
  const filled = hasColumn ? filledDown(rows) : rows;
  // A row with no text, round or agent, such as a total, was never an experiment.
  const trials = order
    .map((at) => filled[at]!)
    .filter(
      ({ text, round, agent, isBroken }) => text !== '' || (hasColumn ? round : agent) !== null || isBroken,
    );
  if (hasColumn) return { rows: trials, from: 'column' };
  const agents = tally(trials.map(({ agent, isBroken }) => (isBroken ? null : agent)));
  return agents.size > 1 ? { rows: rebuilt(trials, agents), from: 'rebuilt' } : { rows: trials, from: null };
}

/** A blank cell belongs to the round above, as spreadsheets are kept. */
function filledDown(rows: readonly Written[]): Written[] {
  let above: string | null = null;
  const filled = rows.map((row) => (row.isBroken ? row : { ...row, round: (above = row.round ?? above) }));
  const named = tally(rows.map(({ round, isBroken }) => (isBroken ? null : round)));

  // A broken row may have lost its round. It is known where whole rows name it too, or stand on both sides.
  let below: string | null = null;
  const belows = filled
    .toReversed()
    .map(({ round, isBroken }) => (below = isBroken ? below : round))
    .reverse();
  above = null;
  return filled.map((row, at) => {
    if (!row.isBroken) above = row.round;
    if (!row.isBroken || named.has(row.round ?? '')) return row;
    return { ...row, round: above === belows[at] ? above : null };
  });
}

/** A new round starts where an agent would appear twice. */
function rebuilt(rows: readonly Written[], agents: ReadonlyMap<string, number>): Written[] {
  const seen = new Set<string | null>();
  let round = 1;
  return rows.map((row) => {
    if (row.isBroken && !agents.has(row.agent ?? '')) return row;
    if (seen.has(row.agent)) {
      seen.clear();
      round++;
    }
    seen.add(row.agent);
    return { ...row, round: String(round) };
  });
}
