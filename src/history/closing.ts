// Which ideas are closed, and which candidates repeat one. Most experiments that help are repeats, of an
// idea that had crashed or had helped. What rarely pays is an idea that was built and did not help.
import { groupBy, unique, uniqueBy } from '../base/collections.js';
import { clip } from '../base/words.js';
import type { Allocation, Closed } from '../formats.js';
import {
  createMatcher,
  groupIdeas,
  isEnough,
  MAX_TEXTS,
  methodOf,
  QUOTED_LESSON,
  QUOTED_TEXT,
  type IdeaIndex,
  type Likeness,
  type Work,
} from '../ideas/index.js';
import type { Agenda } from '../round/agenda.js';
import { isInPart } from '../round/parts.js';
import type { Candidate } from '../round/pool.js';
import { idOf, isBaselineRun, isDecided, sourceOf, type Experiment } from './experiment.js';

/** What history says of one candidate. */
export type Precedent = Pick<Candidate, 'repeats' | 'resembles' | 'wouldBeClosedBy' | 'isClosedByWords'>;

export interface ClosedIdeas {
  readonly precedentOf: (work: Work) => Precedent;
  readonly history: NonNullable<Allocation['history']>;
  /** The ideas that never helped, and are not closed yet. Latest first. */
  readonly unhelpful: readonly Closed[];
}

/** The texts that `closeIdeas` compares belong in the run's index of ideas. */
export function historyTexts(
  history: readonly Experiment[],
  { avoid, reopen }: Pick<Agenda, 'avoid' | 'reopen'>,
): Work[] {
  return [...decidedExperiments(history), ...[...avoid, ...reopen].map((text) => ({ text }))];
}

const decidedExperiments = (history: readonly Experiment[]): Experiment[] =>
  history.filter((one) => one.text !== '' && isDecided(one) && !isBaselineRun(one)).slice(-MAX_TEXTS);

type Rules = Pick<Agenda, 'avoid' | 'reopen' | 'tries'>;

/**
 * `history` is oldest first. An idea is closed for a part of the code only where it is closed for each of the
 * part's paths. With no part, only what was tried on the whole code counts.
 */
export function closeIdeas(
  ideaIndex: IdeaIndex,
  history: readonly Experiment[],
  rules: Rules,
  part: readonly string[] = [''],
): ClosedIdeas {
  const triedOn = (path: string): number[] =>
    history.flatMap((one, at) => (!one.part || isInPart(path, one.part) ? at : []));
  const withoutPart = (one: Experiment): Experiment => (one.part ? { ...one, part: undefined } : one);
  const byPath = uniqueBy(part.map(triedOn), String).map((tried) =>
    closeAmong(
      ideaIndex,
      tried.map((at) => withoutPart(history[at]!)),
      rules,
    ),
  );
  const first = byPath[0]!;
  if (byPath.length === 1) return first;

  function precedentOf(work: Work): Precedent {
    const precedents = byPath.map((closed) => closed.precedentOf(work));
    if (precedents.every(({ repeats }) => repeats)) return precedents[0]!;
    return { resembles: precedents.map(({ repeats, resembles }) => repeats ?? resembles).find(Boolean) };
  }
  const isClosed = (idea: Closed): boolean => precedentOf(idea).repeats !== undefined;
  const closed = first.history.closed.filter(isClosed);
  const failed = byPath.flatMap((one) => [...one.history.closed, ...one.unhelpful]);
  return {
    precedentOf,
    history: { ...first.history, closed, closed_ideas: closed.length },
    unhelpful: uniqueBy(failed, ({ text }) => text).filter((idea) => !isClosed(idea)),
  };
}

/** What the agenda both avoids and reopens is avoided. */
function closeAmong(
  ideaIndex: IdeaIndex,
  history: readonly Experiment[],
  { avoid, reopen, tries }: Rules,
): ClosedIdeas {
  const tried = decidedExperiments(history);
  const nearTried = createMatcher(ideaIndex, tried);
  const orderIn = (texts: readonly string[]): ((text: string) => Likeness<Work> | undefined) => {
    const near = createMatcher(
      ideaIndex,
      texts.map((text) => ({ text })),
    );
    return (text) => near({ text }).find(({ ground }) => isEnough(ground, 'follow an order'));
  };
  const [avoiding, reopening] = [orderIn(avoid), orderIn(reopen)];
  const isReopened = ({ text }: Work): boolean => reopen.length > 0 && reopening(text) !== undefined;
  const ideas = certainIdeas(ideaIndex, tried);
  const ideaWith = new Map(ideas.flatMap((idea) => idea.map((one) => [one, idea] as const)));
  // Results within noise take one more try.
  const isSpent = (idea: readonly Experiment[]): boolean =>
    idea.every(({ outcome }) => outcome === 'not_helped') &&
    (idea.length > tries ||
      idea.filter((one) => one.source !== 'measurement' || !one.isWithinNoise).length >= tries) &&
    !idea.some(isReopened);

  function precedentOf(asked: Work): Precedent {
    const { text } = asked;
    const order = avoiding(text);
    if (order) {
      const repeats = { text: clip(order.work.text, QUOTED_TEXT), round: null, lesson: null, source: null };
      return { repeats, isClosedByWords: !isEnough(order.ground, 'be sure') };
    }
    const near = isReopened({ text }) ? [] : nearTried(asked, ideaIndex.unsure.from);
    const nearest = near[0]?.work;
    if (nearest?.outcome !== 'not_helped') return {};
    const triesOf = (matches: typeof near): Experiment[] =>
      unique(matches.map(({ work }) => ideaWith.get(work)!)).flat();
    if (isSpent(triesOf(near.filter(({ ground }) => isEnough(ground, 'stop work')))))
      return { repeats: closedBy(nearest) };
    const alike = near.filter(({ similarity }, at) => at === 0 || similarity >= ideaIndex.threshold);
    return {
      resembles: closedBy(nearest),
      ...(isSpent(triesOf(alike)) && { wouldBeClosedBy: idOf(nearest) }),
    };
  }

  const closed = ideas.filter(isSpent);
  const told = (idea: readonly Experiment[]): Closed =>
    closedBy(idea.findLast(({ lesson }) => lesson) ?? idea.at(-1)!);
  return {
    unhelpful: ideas
      .filter(
        (idea) =>
          !isSpent(idea) && idea.every(({ outcome }) => outcome === 'not_helped') && !idea.some(isReopened),
      )
      .map(told),
    precedentOf,
    history: {
      experiments: history.length,
      closed_ideas: closed.length,
      closed: closed.map(told),
      method: methodOf(ideaIndex),
    },
  };
}

/** The experiments that are one idea on grounds that may stop work. The idea that was tried last comes first. */
function certainIdeas(ideaIndex: IdeaIndex, tried: readonly Experiment[]): Experiment[][] {
  const { partitionFor: enoughTo } = groupIdeas(ideaIndex, tried);
  const ideas = enoughTo('stop work');
  const latestFirst = groupBy([...tried.entries()].reverse(), ([at, one]) => ideas[at] ?? one);
  return [...latestFirst.values()].map((idea) => idea.map(([, one]) => one).reverse());
}

function closedBy(experiment: Experiment): Closed {
  const { text, round, lesson } = experiment;
  return {
    text: clip(text, QUOTED_TEXT),
    round,
    lesson: lesson && clip(lesson, QUOTED_LESSON),
    source: sourceOf(experiment),
  };
}
