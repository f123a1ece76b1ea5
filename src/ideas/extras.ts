// An extra is an idea that a work built beside its main change. Agents that keep to their plans may all add the same one.
import { groupBy, unique } from '../base/collections.js';
import { decimal, ratio, roundedUp, shareOf } from '../base/ratio.js';
import { firstLine } from '../base/words.js';
import type { Verdict } from '../formats.js';
import { seatsBeforeCollapse } from '../round/concentration.js';
import type { Ruling } from '../round/verdict.js';
import { entryOf, ideaOf, type IdeaIndex } from './idea-index.js';
import { keysOf, patchNameOf, textKey, type ListedExtra, type Work } from './work.js';

/** The members are positions among the works. */
export interface SharedExtra {
  readonly idea: string;
  readonly main: readonly number[];
  readonly also: readonly number[];
}

/** Counts those who built an idea, as their main change or as an extra. */
export const countBuilders = ({ main, also }: Record<'main' | 'also', readonly unknown[]>): number =>
  main.length + also.length;

/** Returns the ideas that some of a round's works built as an extra, the most built first. */
export function extrasAmong(
  ideaIndex: IdeaIndex,
  works: readonly Work[],
  round: readonly number[],
): SharedExtra[] {
  const entries = ideaIndex.entries.filter(({ also }) => also.length > 0);
  if (entries.length === 0) return [];
  const byMainIdea = groupBy(round, (at) => ideaOf(ideaIndex, works[at]!));
  const byDigest = groupBy(round, (at) => patchNameOf(works[at]!)?.digest ?? null);
  const byText = groupBy(round, (at) => keysOf(works[at]!.text)[0] || null);
  const byTitle = groupBy(round, (at) => textKey(firstLine(works[at]!.text)) || null);
  const namedBy = ({ digest, text = '' }: ListedExtra): number[] =>
    (digest ? byDigest.get(digest) : (byText.get(keysOf(text)[0]!) ?? byTitle.get(textKey(text)))) ?? [];
  return entries
    .map((entry) => {
      const builders = unique([...(byMainIdea.get(entry) ?? []), ...entry.also.flatMap(namedBy)]).sort(
        (a, b) => a - b,
      );
      const isMain = (at: number): boolean =>
        ideaOf(ideaIndex, works[at]!) === entry ||
        (works[at]!.share ?? []).some((plan) => entryOf(ideaIndex, plan) === entry);
      return { idea: entry.name!, main: builders.filter(isMain), also: builders.filter((at) => !isMain(at)) };
    })
    .filter(({ also }) => also.length > 0)
    .sort((a, b) => countBuilders(b) - countBuilders(a));
}

/** These settle how many agents may build one idea, with its extras. */
export interface ShareLimit {
  /** max_share. It is undefined for the default, and null where the test is off. */
  readonly stated: number | null | undefined;
  readonly cap: number | null;
  readonly working: number;
}

/**
 * By default an idea fails through extras with three agents or more, and over half of those at work. A cap
 * may allow more.
 */
function mostAllowed({ stated, cap, working }: ShareLimit): number {
  if (stated === null) return Infinity;
  return stated === undefined
    ? Math.max(seatsBeforeCollapse(null, working), cap ?? 0)
    : Math.max(1, shareOf(decimal(stated), working));
}

export interface RuledIdeas {
  readonly ruling: Ruling;
  /** The ruling does not rest on words. */
  readonly sure: boolean;
  /** The verdict by facts and settled ideas alone. */
  readonly certain: Verdict;
}

/**
 * Holds the extras to max_share. `unsettled` are the working agents whose work no judge has seen, and who may have built
 * an extra too. It also returns the ideas that fail only through their extras.
 */
export function ruleOnExtras(
  ruled: RuledIdeas,
  extras: readonly SharedExtra[],
  limit: ShareLimit,
  unsettled: number,
): RuledIdeas & { readonly failing: readonly SharedExtra[] } {
  const { ruling } = ruled;
  const most = mostAllowed(limit);
  const over = extras.filter((extra) => countBuilders(extra) > most);
  const failsAnyway = ({ main }: SharedExtra): boolean =>
    main.length > most && ruling.failed.includes('max_share');
  const failing = over.filter((extra) => !failsAnyway(extra));
  if (over.length > 0) {
    const isNew = ruling.verdict !== 'collapsed';
    const causes = unique([
      ...(isNew ? [] : ruling.causes),
      ...(failing.length > 0 ? ['drift' as const] : []),
    ]);
    const share = roundedUp(ratio(countBuilders(over[0]!), limit.working));
    const collapsed: Ruling = {
      ...ruling,
      verdict: 'collapsed',
      doubt: null,
      failed: unique([...(isNew ? [] : ruling.failed), 'max_share' as const]),
      at_risk: ruling.at_risk.filter((test) => test !== 'max_share'),
      limits: {
        ...ruling.limits,
        max_share: limit.stated ?? (isNew ? most / limit.working : ruling.limits.max_share),
      },
      would_allow: {
        ...ruling.would_allow,
        ...(limit.stated === undefined && { max_share: Math.max(share, ruling.would_allow?.max_share ?? 0) }),
      },
      cause: causes[0] ?? null,
      causes,
    };
    return { ruling: collapsed, sure: true, certain: 'collapsed', failing };
  }
  const isAtRisk =
    ruling.verdict === 'healthy' &&
    extras.some((extra) => Math.min(countBuilders(extra) + unsettled, limit.working) > most);
  if (!isAtRisk) return { ...ruled, failing };
  const doubtful: Ruling = {
    ...ruling,
    verdict: 'inconclusive',
    doubt: 'unknown_labels',
    at_risk: ['max_share'],
  };
  return { ruling: doubtful, sure: true, certain: 'inconclusive', failing };
}
