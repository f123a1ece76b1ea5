// Which ideas are closed, and which candidates repeat one. Most experiments that help are repeats, of an
// idea that had crashed or had helped. What rarely pays is an idea that was built and did not help.
import { clip } from '../base/words.js';
import type { Allocation, Closed } from '../formats.js';
import { areOpposite } from '../ideas/direction.js';
import { groupIdeas, type Group } from '../ideas/grouping.js';
import { matcher } from '../ideas/matches.js';
import { methodOf, type Sameness } from '../ideas/sameness.js';
import { MAX_TEXTS, type Work } from '../ideas/work.js';
import type { Agenda } from '../round/agenda.js';
import { isDecided, sourceOf, type Experiment } from './experiment.js';

/** An allocation lists this many closed ideas, for the briefs. */
const LISTED = 20;
/** It keeps so much of each one's text and lesson. */
const QUOTED = 300;

/** What history says of one text. */
export interface Precedent {
  /** The closed idea that it repeats. */
  readonly repeats?: Closed;
  /** Failing that, something like it that did not help. */
  readonly resembles?: Closed;
  /** The experiment that would close it, if the two were surely one idea. */
  readonly wouldBeClosedBy?: Experiment;
}

export interface Closing {
  readonly precedentOf: (text: string) => Precedent;
  readonly history: NonNullable<Allocation['history']>;
}

/** The texts that `closing` compares, for the run's sameness. */
export function closingTexts(
  history: readonly Experiment[],
  { avoid, reopen }: Pick<Agenda, 'avoid' | 'reopen'>,
): Work[] {
  return [...decidedIn(history), ...[...avoid, ...reopen].map((text) => ({ text }))];
}

const decidedIn = (history: readonly Experiment[]): Experiment[] =>
  history.filter((one) => one.text !== '' && isDecided(one) && !one.isBaseline).slice(-MAX_TEXTS);

/** `history` is oldest first. What the agenda both avoids and reopens is avoided. */
export function closing(
  sameness: Sameness,
  history: readonly Experiment[],
  { avoid, reopen, tries }: Pick<Agenda, 'avoid' | 'reopen' | 'tries'>,
): Closing {
  const tried = decidedIn(history);
  const { groups, groupOf, strict } = groupIdeas(sameness, tried);
  const nearAvoided = matcher(sameness, avoid);
  const nearReopened = matcher(sameness, reopen);
  const nearTried = matcher(
    sameness,
    tried.map(({ text }) => text),
  );
  const reopened = new Set(reopen.flatMap((text) => nearTried(text).map(({ known }) => groupOf[known])));
  // Results within noise take one more try.
  const areEnough = (members: readonly number[]): boolean =>
    members.length > tries || members.filter((at) => !tried[at]!.isWithinNoise).length >= tries;
  const ideas = groups
    .filter((idea) => !reopened.has(idea) && areEnough(idea.members))
    .filter(({ members }) => members.every((at) => tried[at]!.outcome === 'not_helped'))
    .sort((a, b) => b.members.at(-1)! - a.members.at(-1)!);
  const spent = new Set(ideas);

  function precedentOf(text: string): Precedent {
    const [avoided] = nearAvoided(text);
    if (avoided)
      return {
        repeats: { text: clip(avoid[avoided.known]!, QUOTED), round: null, lesson: null, source: null },
      };

    if (nearReopened(text).length > 0) return {};

    // The most alike decides, and of equals the latest. What went the other way closes nothing.
    const isAlong = (at: number): boolean => !areOpposite(sameness, text, tried[at]!.text);
    const near = nearTried(text, sameness.unsure.from).sort(
      (a, b) => b.similarity - a.similarity || b.known - a.known,
    );
    const nearest = near.find(({ known }) => isAlong(known));
    const match = nearest ?? near[0];
    const like = match && tried[match.known];
    if (like?.outcome !== 'not_helped') return {};
    if (!nearest) return { resembles: closedBy(like) };

    const idea = groupOf[nearest.known]!;
    const along = spent.has(idea) ? idea.members.filter(isAlong) : [];
    const sure = new Set(
      near.filter(({ similarity }) => similarity >= sameness.unsure.to).map(({ known }) => known),
    );
    const surely = sure.has(nearest.known)
      ? along.filter((at) => sure.has(at) || strict[at] === strict[nearest.known])
      : [];
    if (areEnough(surely)) return { repeats: closedBy(like) };
    return { resembles: closedBy(like), ...(areEnough(along) && { wouldBeClosedBy: like }) };
  }

  const latest = ({ members }: Group): Experiment =>
    tried[members.findLast((at) => tried[at]!.lesson) ?? members.at(-1)!]!;
  return {
    precedentOf,
    history: {
      experiments: history.length,
      closed_ideas: ideas.length,
      closed: ideas.slice(0, LISTED).map((idea) => closedBy(latest(idea))),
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
