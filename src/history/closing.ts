// Which ideas are closed, and which candidates repeat one. Most experiments that help are repeats, of an
// idea that had crashed or had helped. What rarely pays is an idea that was built and did not help.
import { groupIdeas } from '../ideas/grouping.js';
import { matcher } from '../ideas/matches.js';
import { methodOf, type Sameness } from '../ideas/sameness.js';
import { sourceOf } from '../messages/ideas.js';
import { clip } from '../messages/words.js';
import type { Agenda } from '../model/agenda.js';
import { isDecided, type Experiment } from '../model/experiment.js';
import type { Allocation, Closed } from '../model/formats.js';
import { MAX_TEXTS, type Work } from '../model/ideas.js';

/** An allocation lists this many closed ideas, for the briefs. */
const LISTED = 20;
/** It keeps so much of each one's text and lesson. */
const QUOTED = 300;

export interface Closing {
  /** The closed idea that a text repeats. */
  readonly repeatOf: (text: string) => Closed | undefined;
  readonly history: NonNullable<Allocation['history']>;
}

/** The texts that `closing` compares, for the run's sameness. */
export function closingTexts(history: readonly Experiment[], { avoid }: Pick<Agenda, 'avoid'>): Work[] {
  return [...decidedIn(history), ...avoid.map((text) => ({ text }))];
}

const decidedIn = (history: readonly Experiment[]): Experiment[] =>
  history.filter((one) => one.text !== '' && isDecided(one)).slice(-MAX_TEXTS);

/** `history` is oldest first. */
export function closing(
  sameness: Sameness,
  history: readonly Experiment[],
  { avoid, tries }: Pick<Agenda, 'avoid' | 'tries'>,
): Closing {
  const tried = decidedIn(history);
  const ideas = groupIdeas(sameness, tried)
    .groups.toSorted((a, b) => b.members.at(-1)! - a.members.at(-1)!)
    .map(({ members }) => members.map((at) => tried[at]!))
    .filter((idea) => idea.length >= tries && idea.every(({ outcome }) => outcome === 'not_helped'));
  const closed = new Set(ideas.flat());
  const deciding = tried.filter((one) => closed.has(one) || one.outcome === 'helped');
  const nearAvoided = matcher(sameness, avoid);
  const nearTried = matcher(
    sameness,
    deciding.map(({ text }) => text),
  );

  return {
    repeatOf(text) {
      const [avoided] = nearAvoided(text);
      if (avoided)
        return { text: clip(avoid[avoided.known]!, QUOTED), round: null, lesson: null, source: null };
      // Of the texts that are closed or helped, the most alike decides, and of equals the latest.
      const near = nearTried(text);
      const nearest =
        deciding[near.findLast(({ similarity }) => similarity === near[0]!.similarity)?.known ?? -1];
      return nearest && closed.has(nearest) ? closedBy(nearest) : undefined;
    },
    history: {
      experiments: history.length,
      closed_ideas: ideas.length,
      closed: ideas
        .slice(0, LISTED)
        .map((idea) => closedBy(idea.findLast(({ lesson }) => lesson) ?? idea.at(-1)!)),
      method: methodOf(sameness),
    },
  };
}

function closedBy(experiment: Experiment): Closed {
  const { text, round, lesson } = experiment;
  return {
    text: clip(text, QUOTED),
    round,
    lesson: lesson && clip(lesson, QUOTED),
    source: sourceOf(experiment),
  };
}
