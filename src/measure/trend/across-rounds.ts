// What a campaign's own rounds say of variety. These are counts, and prove nothing.
import { groupBy, tally } from '../../base/collections.js';
import type { Measurement, Trend } from '../../formats.js';
import type { Round } from '../../history/campaign.js';
import type { Experiment } from '../../history/experiment.js';
import { entryOf, groupIdeas, type Group, type IdeaIndex, type StoredGroup } from '../../ideas/index.js';

/**
 * Each round's ideas are the groups that it stored, but for texts that an ideas file lists. The index only
 * says which of them an earlier round had.
 */
export function ideasByRound(ideaIndex: IdeaIndex, rounds: readonly Round[]): Trend['ideas'] {
  const worded = rounds.map((round) => round.experiments.filter(({ text }) => text !== ''));
  const all = worded.flat();
  const { groupOf } = groupIdeas(ideaIndex, all);
  const across = new Map(all.map((experiment, at) => [experiment, groupOf[at] ?? null]));
  const storedOf = (one: Experiment): StoredGroup | undefined =>
    (entryOf(ideaIndex, one.text) ? across.get(one) : one.storedIn) ?? undefined;
  const seen = new Set<Group | null>();

  return rounds.map(({ round }, at) => {
    // Work that no stored group has, such as what crashed, goes with the work that it is like.
    const ideas = groupBy(
      [...groupBy(worded[at]!, (one) => across.get(one)!)].flatMap(([group, alike]) => {
        const [usual = group] = alike.flatMap((one) => storedOf(one) ?? []);
        return alike.map((one) => ({ group, idea: storedOf(one) ?? usual }));
      }),
      ({ idea }) => idea,
    );
    const repeated = [...ideas.values()].filter((members) =>
      members.some(({ group }) => seen.has(group)),
    ).length;
    for (const one of worded[at]!) seen.add(across.get(one)!);
    return ideas.size === 0
      ? { round, new: null, repeated: null }
      : { round, new: ideas.size - repeated, repeated };
  });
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
