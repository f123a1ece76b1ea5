// Fills the axis of ideas from the texts of all of the cohort's candidates, and says what of that is a guess.
import { groupBy, unique } from '../base/collections.js';
import type { Finding } from '../base/diagnostics.js';
import type { Allocation, Ideas, UnsurePair } from '../formats.js';
import {
  groupingFor,
  ideasOf,
  isSettled,
  MAX_UNSURE,
  sameTextKey,
  twinsIn,
  unsurePairs,
  type Grouping,
  type IdeaIndex,
} from '../ideas/index.js';
import { ideaAxis, type Agenda } from '../round/agenda.js';
import { candidatesOf, withCandidates, type Candidate, type Pool } from '../round/pool.js';

export interface WithIdeas {
  readonly pools: readonly Pool[];
  /** Absent where the agenda has no such axis. */
  readonly ideas?: Ideas;
  /** `cap` is the one on ideas. */
  readonly among: (assigned: readonly Assigned[], cap: number | null, excess: number) => AmongAssigned;
  readonly findings: readonly Finding[];
}

type Assigned = Pick<Candidate, 'text' | 'wouldBeClosedBy'> & {
  readonly agent: string;
  readonly candidate: string;
};

type AmongAssigned = Required<Pick<Allocation, 'twins' | 'sure' | 'unsure'>>;

const nameOf = ({ agent, candidate }: Assigned): string => `${agent}/${candidate}`;

/** An assigned plan that may repeat a closed idea would then be one more excess. */
function wouldBeClosedBy(assigned: readonly Assigned[]): UnsurePair[] {
  return assigned.flatMap((one) =>
    one.wouldBeClosedBy === undefined ? [] : { a: nameOf(one), b: one.wouldBeClosedBy, joined: false },
  );
}

export function withIdeas(agenda: Agenda, pools: readonly Pool[], ideaIndex: IdeaIndex): WithIdeas {
  const axis = ideaAxis(agenda);
  const isWanted = axis >= 0 || agenda.twinThreshold !== null;

  const works = (isWanted ? pools : []).flatMap((pool) =>
    candidatesOf(pool).map(({ id, text, labels }) => ({
      agent: pool.agent,
      candidate: id,
      text,
      kept: labels[axis],
    })),
  );
  const grouping = groupingFor(agenda, ideaIndex, works);
  const worded = axis < 0 ? [] : works.filter(({ text }) => text !== '');
  const areUnsettled =
    unique(worded.map(({ text }) => sameTextKey(text))).length > 1 &&
    !worded.every((work) => isSettled(ideaIndex, work));
  const restsOnWords =
    areUnsettled || pools.flatMap(candidatesOf).some(({ isClosedByWords }) => isClosedByWords);
  let next = 0;
  return {
    pools:
      axis < 0
        ? pools
        : withCandidates(pools, (candidate) => ({
            ...candidate,
            labels: candidate.labels.with(
              axis,
              grouping.groupOf[next++]?.name ?? candidate.labels[axis] ?? null,
            ),
          })),
    ...(axis >= 0 && { ideas: ideasOf(agenda.axes[axis]!.name, grouping, works) }),
    among(assigned, cap, excess) {
      const given = new Map(assigned.map(({ agent, candidate }) => [agent, candidate]));
      const isGiven = (at: number): boolean => given.get(works[at]!.agent) === works[at]!.candidate;
      const deciding =
        cap === null ? [] : decidingSets(grouping, [...works.keys()].filter(isGiven), cap, excess);
      const [first, second] = [
        wouldBeClosedBy(assigned),
        axis < 0 ? [] : unsurePairs(ideaIndex, works, grouping, deciding, (at) => nameOf(works[at]!)),
      ];
      return {
        twins:
          agenda.twinThreshold === null
            ? []
            : twinsIn(grouping, (at) => (isGiven(at) ? works[at]!.agent : null)),
        sure: first.length === 0 && !restsOnWords,
        unsure: [...first, ...second].slice(0, MAX_UNSURE),
      };
    },
    findings: grouping.findings,
  };
}

/**
 * The sets of candidates whose unsure pairs could change the excess. Assigned plans that may be one idea could break
 * the cap. And where there is an excess, a candidate that only may be an assigned plan's idea could have been a way out.
 */
function decidingSets(
  { groupOf, partitionFor: enoughTo }: Grouping,
  given: readonly number[],
  cap: number,
  excess: number,
): number[][] {
  const [strict, loose] = [enoughTo('assert'), enoughTo('doubt')];
  const isSplit = (members: readonly number[]): boolean =>
    members.some((at) => strict[at] !== strict[members[0]!]);
  const crowded = [...groupBy(given, (at) => loose[at] ?? null).values()].filter(
    (members) => members.length > cap,
  );
  const held = [...groupBy(excess > 0 ? given : [], (at) => groupOf[at] ?? null)].filter(
    ([, holders]) => holders.length >= cap,
  );
  return [...crowded, ...held.map(([{ members }]) => [...members])].filter(isSplit);
}
