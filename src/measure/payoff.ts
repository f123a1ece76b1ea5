// What a campaign's own rounds say of variety. These are counts, and prove nothing.
import { groupIdeas } from '../ideas/ideas.js';
import { tally, unique } from '../model/collections.js';
import type { Measurement, Trend } from '../model/formats.js';
import { DEFAULT_THRESHOLD } from '../model/ideas.js';

export function ideasByRound(rounds: readonly { name: string; measurement: Measurement }[]): Trend['ideas'] {
  const works = rounds.flatMap(({ measurement: { work = [] } }, round) =>
    work.flatMap(({ text }) => (text ? { text, round } : [])),
  );
  const { groups } = groupIdeas(works, { threshold: DEFAULT_THRESHOLD });
  const appearances = groups.map(({ members }) => unique(members.map((at) => works[at]!.round)));
  const [first, later] = [
    tally(appearances.map(([round]) => round!)),
    tally(appearances.flatMap((each) => each.slice(1))),
  ];
  return rounds.map(({ name }, round) =>
    first.has(round) || later.has(round)
      ? { round: name, new: first.get(round) ?? 0, repeated: later.get(round) ?? 0 }
      : { round: name, new: null, repeated: null },
  );
}

export function helpedByOutcome(measurements: readonly Measurement[]): Trend['helped'] {
  const built = measurements.flatMap(({ work = [] }) => work).filter(({ state }) => state === 'built');
  const among = (...outcomes: string[]): Trend['helped']['kept'] => {
    const counts = tally(
      built.filter(({ outcome }) => outcomes.includes(outcome ?? '')).map(({ helped }) => String(helped)),
    );
    return {
      helped: counts.get('true') ?? 0,
      not_helped: counts.get('false') ?? 0,
      unknown: counts.get('null') ?? 0,
    };
  };
  return { kept: among('kept', 'fallback'), moved: among('moved') };
}
