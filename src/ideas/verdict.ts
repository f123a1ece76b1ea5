// The verdict on a round's ideas. It is collapsed by what may be asserted, and healthy by what is known to differ.
import { groupBy } from '../base/collections.js';
import type { Label } from '../round/labels.js';
import { TESTS } from '../round/tests.js';
import type { Ruling } from '../round/verdict.js';
import { doubtAmong, type GroupedWork } from './differing.js';
import { extrasAmong, ruleOnExtras, type RuledIdeas, type ShareLimit } from './extras.js';
import type { Act } from './grounds.js';
import type { Grouping } from './grouping.js';
import { assertingTermsOf, isSettled, type IdeaIndex } from './idea-index.js';
import { describeGroup } from './names.js';
import type { Term } from './terms.js';
import type { Work } from './work.js';

/** Runs the tests of the axis on one label for each of the round's works. */
export type Tests = (labels: readonly Label[]) => Ruling;

/** `round` has the positions, among `works`, of those that count. */
export function ruleOnIdeas(
  ideaIndex: IdeaIndex,
  works: readonly Work[],
  grouping: Grouping,
  round: readonly number[],
  tests: Tests,
  shareLimit: ShareLimit,
): ReturnType<typeof ruleOnExtras> {
  const extras = extrasAmong(ideaIndex, works, round);
  const settled = extras.length === 0 ? 0 : round.filter((at) => isSettled(ideaIndex, works[at]!)).length;
  return ruleOnExtras(
    ruleOnMainIdeas(ideaIndex, works, grouping, round, tests),
    extras,
    shareLimit,
    shareLimit.working - settled,
  );
}

function ruleOnMainIdeas(
  ideaIndex: IdeaIndex,
  works: readonly Work[],
  grouping: Grouping,
  round: readonly number[],
  tests: Tests,
): RuledIdeas {
  const suggested = round.map((at) => grouping.groupOf[at]?.name ?? null);
  const placed = round.flatMap((at): GroupedWork | [] => {
    const idea = grouping.groupOf[at]?.name;
    return idea === undefined ? [] : { ...works[at]!, idea };
  });
  const hasUnjudgedPatch = round.some((at) => !grouping.groupOf[at] && works[at]!.patch);
  /** Takes one label for each work whose idea is known, and puts in null for the others. */
  const withKnown = (labels: readonly string[]): Label[] => {
    let next = 0;
    return suggested.map((idea) => (idea === null ? null : labels[next++]!));
  };

  function rulingOn(one: readonly Label[], act: Act): Ruling {
    const [least, likely] = [tests(one), tests(suggested)];
    if (least.verdict === 'collapsed') return likely;
    const { largest: size, linked } = doubtAmong(ideaIndex, placed, act);
    const [crowded, chained] = [
      tests(withKnown(placed.map((_, at) => String(at < size ? 0 : at)))),
      tests(withKnown(linked)),
    ];
    // One set decides the largest share. Several can raise HHI together, so those tests take all that is linked.
    const risks = TESTS.filter((test) => {
      const { failed, at_risk } = test === 'max_share' ? crowded : chained;
      return [...failed, ...at_risk].includes(test) && !least.failed.includes(test);
    });
    const isUnjudged = hasUnjudgedPatch && (least.doubt === 'few_labels' || least.doubt === 'unknown_labels');
    const doubt = isUnjudged ? 'unsettled' : (least.doubt ?? (risks.length > 0 ? 'unsettled' : null));
    return doubt === null
      ? likely
      : {
          ...least,
          verdict: 'inconclusive',
          doubt,
          at_risk: risks,
          range: least.range && chained.range && [...least.range.slice(0, 1), ...chained.range.slice(1)],
        };
  }

  const ruling = rulingOn(assertedLabels(ideaIndex, works, grouping, round), 'pass a round');
  const facts = grouping.partitionFor('be sure');
  const certain =
    ruling.verdict === 'inconclusive'
      ? ruling.verdict
      : rulingOn(
          round.map((at) => facts[at]?.toString() ?? null),
          'be sure',
        ).verdict;
  return { ruling, certain, sure: certain === ruling.verdict && ruling.doubt !== 'unsettled' };
}

/** A group also counts whole where its members in this round have, on average, nearly the same words. */
function assertedLabels(
  ideaIndex: IdeaIndex,
  works: readonly Work[],
  { groupOf, partitionFor: enoughTo }: Grouping,
  round: readonly number[],
): Label[] {
  const asserted = enoughTo('assert');
  const termsAt = (at: number): readonly Term[] => assertingTermsOf(ideaIndex, works[at]!.text);
  const whole = new Set(
    [...groupBy(round, (at) => groupOf[at] ?? null)]
      .filter(
        ([, members]) =>
          members.length > 1 && (describeGroup(members.map(termsAt)).similarity ?? 0) >= ideaIndex.unsure.to,
      )
      .map(([group]) => group),
  );
  return round.map((at) => {
    const group = groupOf[at];
    return !group ? null : whole.has(group) ? `all of ${group.name}` : String(asserted[at]);
  });
}
