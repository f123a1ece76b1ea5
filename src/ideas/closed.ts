// Which ideas are closed, and which candidates repeat one. Most experiments that help are repeats, of an
// idea that had crashed or had helped. What rarely pays is an idea that was built and did not help.
import type { Finding } from '../messages/diagnostics.js';
import { clip } from '../messages/words.js';
import type { Agenda } from '../model/agenda.js';
import type { Experiment } from '../model/experiment.js';
import type { Allocation, Closed } from '../model/formats.js';
import { MAX_TEXTS, type Judge } from '../model/ideas.js';
import { groupIdeas } from './ideas.js';
import { matcher } from './matches.js';
import { termsOf } from './terms.js';
import { groupByWords } from './words.js';

/** So many closed ideas are kept for the briefs, and so much of each text. */
const [LISTED, QUOTED] = [20, 300];

/** A judge gets the candidates, and at most this many of the latest experiments. Words decide on the rest. */
const JUDGED = 500;

/** An earlier experiment, and where it is from. */
export interface Remembered extends Pick<Experiment, 'text' | 'round' | 'outcome' | 'lesson'> {
  readonly source: string;
}

export interface Closing {
  /** For each text, the closed idea that it repeats. */
  readonly repeats: readonly (Closed | null)[];
  readonly history: NonNullable<Allocation['history']>;
  readonly findings: readonly Finding[];
}

const closedBy = ({ text, round, lesson, source }: Remembered): Closed => ({
  text: clip(text, QUOTED),
  round,
  lesson: lesson && clip(lesson, QUOTED),
  source,
});

/** `history` is oldest first. */
export function closing(
  texts: readonly string[],
  history: readonly Remembered[],
  agenda: Agenda,
  judge?: Judge,
): Closing {
  const { threshold, tries } = agenda;
  const tried = history
    .filter(({ text, outcome }) => text !== '' && (outcome === 'helped' || outcome === 'not_helped'))
    .slice(-MAX_TEXTS);
  const avoided = agenda.avoid.map((text): Closed => ({
    text: clip(text, QUOTED),
    round: null,
    lesson: null,
    source: null,
  }));
  const isClosed = (members: readonly number[]): boolean =>
    members.length >= tries && members.every((at) => tried[at]!.outcome === 'not_helped');

  const terms = tried.map(({ text }) => termsOf(text));
  const ideas = groupByWords(terms, threshold)
    .filter(isClosed)
    .map((members) => members.toSorted((a, b) => b - a));
  const closed = new Set(ideas.flat());
  const [nearAvoided, nearTried] = [matcher(agenda.avoid.map(termsOf)), matcher(terms)];
  // Of the texts that are closed or helped, the most alike decides.
  const byWords = (text: string, before: number): Closed | null => {
    const near = nearTried(text, threshold).filter(
      ({ known }) => known < before && (closed.has(known) || tried[known]!.outcome === 'helped'),
    );
    const best = near.findLast(({ similarity }) => similarity === near[0]!.similarity);
    return best && closed.has(best.known) ? closedBy(tried[best.known]!) : null;
  };

  const older = Math.max(0, tried.length - JUDGED);
  const isWorthAsking = judge && texts.length > 0 && tried.length + avoided.length > 0;
  const all = [...texts, ...agenda.avoid, ...tried.slice(older).map(({ text }) => text)];
  const judged = isWorthAsking
    ? groupIdeas(
        all.map((text) => ({ text })),
        { threshold, judge },
      )
    : null;
  const byJudge = (text: string, position: number): Closed | null => {
    const members = (judged!.groupOf[position]?.members ?? [])
      .map((at) => at - texts.length)
      .filter((at) => at >= 0);
    const earlier = members.map((at) => at - avoided.length + older);
    if (members.length === 0) return byWords(text, older);
    return avoided[members[0]!] ?? (isClosed(earlier) ? closedBy(tried[earlier.at(-1)!]!) : null);
  };

  return {
    repeats: texts.map((text, position) =>
      judged?.method === 'judge'
        ? byJudge(text, position)
        : (avoided[nearAvoided(text, threshold)[0]?.known ?? -1] ?? byWords(text, Infinity)),
    ),
    history: {
      experiments: history.length,
      closed_ideas: ideas.length,
      closed: ideas
        .sort((a, b) => b[0]! - a[0]!)
        .slice(0, LISTED)
        .map((members) => closedBy(tried[members.find((at) => tried[at]!.lesson) ?? members[0]!]!)),
      method: judged?.method ?? 'words',
    },
    findings: judged?.findings ?? [],
  };
}
