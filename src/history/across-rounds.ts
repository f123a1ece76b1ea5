// What a campaign's own rounds say of variety. These are counts, and prove nothing.
import { groupIdeas, type Group } from '../ideas/grouping.js';
import { entryOf, type Sameness } from '../ideas/sameness.js';
import { groupBy, tally } from '../model/collections.js';
import type { Measurement, Trend } from '../model/formats.js';
import { experimentsIn, type NamedMeasurement } from './remember.js';

/** Each round's ideas are the groups that it stored, but for texts that an ideas file lists. The sameness only says which of them an earlier round had. */
export function ideasByRound(sameness: Sameness, rounds: readonly NamedMeasurement[]): Trend['ideas'] {
  const worded = rounds.map((round) => experimentsIn(round).filter(({ text }) => text !== ''));
  const all = worded.flat();
  const { groupOf } = groupIdeas(sameness, all);
  const across = new Map(all.map((experiment, at) => [experiment, groupOf[at] ?? null]));
  const seen = new Set<Group | null>();

  return rounds.map(({ name, measurement }, at) => {
    const stored = storedGroups(measurement);
    for (const one of worded[at]!) if (entryOf(sameness, one.text)) stored.set(one.id, across.get(one)!);
    // Work that no stored group has, such as what crashed, goes with the work that it is like.
    const ideas = groupBy(
      [...groupBy(worded[at]!, (one) => across.get(one)!)].flatMap(([group, alike]) => {
        const [usual = group] = alike.flatMap(({ id }) => stored.get(id) ?? []);
        return alike.map(({ id }) => ({ group, idea: stored.get(id) ?? usual }));
      }),
      ({ idea }) => idea,
    );
    const repeated = [...ideas.values()].filter((members) =>
      members.some(({ group }) => seen.has(group)),
    ).length;
    for (const one of worded[at]!) seen.add(across.get(one)!);
    return ideas.size === 0
      ? { round: name, new: null, repeated: null }
      : { round: name, new: ideas.size - repeated, repeated };
  });
}

/** From each agent to its group: on the axis of ideas, or else among the twins. */
function storedGroups({ ideas, twins }: Measurement): Map<string, object> {
  return new Map<string, object>(
    ideas?.groups.flatMap((group) => group.members.map(({ agent }) => [agent, group] as const)) ??
      twins.flatMap((group) => group.agents.map((agent) => [agent, group] as const)),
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
