// Why an agent has its outcome, why a candidate was passed over, and why a target was missed.
import {
  capitalised,
  count,
  figure,
  oneLine,
  quote,
  series,
  titleOf,
  type Sentences,
} from '../base/words.js';
import type { Blocker, Closed, Miss, Reason, WhyNot } from '../formats.js';
import type { Agenda } from '../round/agenda.js';
import { flawClause, type Candidate, type Flaw, type Pool } from '../round/pool.js';
import { seatName, type CapFacts } from '../round/wording.js';

export type TargetFacts = Required<Pick<Reason, 'target' | 'min' | 'count'>>;

export interface Move {
  readonly from: Candidate;
  readonly to: Candidate;
  readonly loss: number;
}

/** A table has the assigned plan's title beside its reason already. */
const named = ({ id, quality, text }: Candidate, titled = false): string =>
  `${id}${titled && text ? ` ${quote(titleOf(text), 48)}` : ''} (quality ${figure(quality)})`;
export const overCap = ({ axis, category, cap, count: held }: CapFacts): string =>
  `${count(held, 'agent')} in ${seatName(axis, category)}, over its cap of ${cap}`;
const underTarget = ({ target, min, count: held }: TargetFacts): string =>
  `the target ${quote(target)} at ${held} of ${min}`;

export function repeatClause({ text, round, lesson, source }: Closed): string {
  const earlier = `repeats ${quote(oneLine(text), 120)}`;
  if (source === null) return `${earlier}, which the agenda says to avoid`;
  return `${earlier}, which did not help in ${round === null ? source : `round ${round}`}${lesson === null ? '' : ` (lesson: ${quote(lesson, 200)})`}`;
}

const factsOf = ({ text, round, lesson }: Closed): Pick<Reason, 'text' | 'round' | 'lesson'> => ({
  round,
  text,
  lesson,
});

function moved(
  code: Reason['code'],
  { from, to, loss }: Move,
  because: string,
  facts: Partial<Reason>,
): Reason {
  return {
    code,
    message: `Moved from ${named(from, true)} to ${named(to)}: ${because}.`,
    ...facts,
    quality_loss: loss,
  };
}

export function unassigned(pool: Pool, round: string | null): Reason {
  switch (pool.state) {
    case 'missing':
      return { code: 'missing_pool', message: 'No pool came from this agent.' };
    case 'unreadable':
      return {
        code: 'unreadable_pool',
        message: `Its pool could not be read. ${pool.why}`.trim(),
        files: [...pool.files],
      };
    case 'stale': {
      const names =
        pool.round === null
          ? 'names no round, and the agenda requires one'
          : `is of round ${pool.round}, and this is round ${round}`;
      return { code: 'stale_pool', message: `Its pool ${names}.`, files: [pool.file] };
    }
    case 'read':
      return pool.candidates.length === 0
        ? { code: 'empty_pool', message: 'Its pool has no candidates.' }
        : {
            code: 'all_rejected',
            message: `Review rejected every candidate in its pool of ${pool.candidates.length}.`,
            count: pool.candidates.length,
          };
  }
}

export const reasons = {
  disabled: (own: Candidate): Reason => ({
    code: 'disabled',
    message: `Allocation is disabled, so it takes its best candidate, ${named(own)}.`,
  }),
  solver_failed: (own: Candidate, detail: string): Reason => ({
    code: 'solver_failed',
    message: `Keeps ${named(own)}, because the solver failed: ${detail}.`,
    detail,
  }),
  verification_failed: (own: Candidate, detail: string): Reason => ({
    code: 'verification_failed',
    message: `Keeps ${named(own)}, because the solver's answer failed its check: ${detail}.`,
    detail,
  }),
  no_usable_candidate: (own: Candidate, flaw: string): Reason => ({
    code: 'no_usable_candidate',
    message: `No candidate is usable, so it keeps ${own.id}, though ${flaw}.`,
  }),
  placed: (move: Move, axes: string[]): Reason =>
    moved(
      'unknown_label',
      move,
      `${move.from.id} has no known label on ${series(axes)}, so it could break a cap unseen`,
      { axes },
    ),
  pinned: (move: Move): Reason =>
    move.to === move.from
      ? { code: 'pinned', message: `Keeps its own choice, ${named(move.to)}, which a person pinned.` }
      : moved('pinned', move, `a person pinned ${move.to.id}`, {}),
  forbidden: (move: Move): Reason => moved('forbidden', move, `a person forbade ${move.from.id}`, {}),
  all_forbidden: (): Reason => ({
    code: 'forbidden',
    message: 'A person forbade every candidate that passed review.',
  }),
  left_repeat: (move: Move, closed: Closed): Reason =>
    moved('repeat', move, `${move.from.id} ${repeatClause(closed)}`, factsOf(closed)),
  kept_repeat: (own: Candidate, closed: Closed): Reason => ({
    code: 'repeat',
    message: `Keeps ${named(own)}, which counts as 1 excess: it ${repeatClause(closed)}.`,
    ...factsOf(closed),
  }),
  cap: (move: Move, facts: CapFacts): Reason =>
    moved('cap', move, `${move.from.id} would put ${overCap(facts)}`, facts),
  target: (move: Move, facts: TargetFacts): Reason =>
    moved('target', move, `${move.from.id} would leave ${underTarget(facts)}`, facts),
  diversity: (move: Move, change: number): Reason =>
    moved(
      'diversity',
      move,
      `the added variety raises the score by ${figure(-change)}, after a quality loss of ${figure(move.loss)}`,
      { score_change: change },
    ),
  unplaced: (own: Candidate, axes: string[]): Reason => ({
    code: 'unknown_label',
    message: `Keeps ${named(own)}, which has no known label on ${series(axes)} and so counts as 1 excess.`,
    axes,
  }),
  no_alternative: (own: Candidate, facts: CapFacts): Reason => ({
    code: 'no_alternative',
    message: `Keeps ${named(own)} as one of ${overCap(facts)}.`,
    ...facts,
  }),
  own_choice: (own: Candidate): Reason => ({
    code: 'own_choice',
    message: `Keeps its own choice, ${named(own)}.`,
  }),
};

/** Adds to a fallback's reason why none of its other candidates was taken. */
export function withNoWayOut(reason: Reason, others: number, freeing: Reason['would_free']): Reason {
  if (!freeing) {
    const none = [
      'It has no other candidate',
      'Its other candidate is not allowed, or would not have helped',
    ][others];
    return {
      ...reason,
      message: `${reason.message} ${none ?? `None of its ${others} other candidates is both allowed and of help`}.`,
    };
  }
  const { candidate, ...settings } = freeing;
  const needed = series(Object.entries(settings).map(([name, value]) => `quality.${name}: ${value}`));
  return {
    ...reason,
    message: `${reason.message} Its candidate ${candidate} would have helped, and ${needed} would allow it.`,
    would_free: freeing,
  };
}

/** Adds whose plan a candidate repeats, or would have. */
export function sameIdea<Why extends Reason | WhyNot>(
  why: Why,
  agents: string[],
  subject: string,
  assigned: boolean,
): Why {
  if (agents.length === 0) return why;
  const whose = agents.length > 3 ? `${agents.slice(0, 3).join(', ')} and others` : series(agents);
  const message = `${why.message} ${subject} ${assigned ? 'repeats' : 'would have repeated'} the plan of ${whose}.`;
  return { ...why, message, same_idea_as: agents };
}

export const whyNot = {
  flaw: (flaw: Flaw, quality: number | null, agenda: Agenda): WhyNot => ({
    code: flaw,
    message: `${capitalised(flawClause(flaw, quality, agenda))}.`,
    ...(flaw === 'low_quality' && { min: agenda.minQuality! }),
  }),
  unknown_label: (axes: string[]): WhyNot => ({
    code: 'unknown_label',
    message: `It has no known label on ${series(axes)}.`,
    axes,
  }),
  unplaced: (axes: string[]): WhyNot => ({
    code: 'cap',
    message: `It has no known label on ${series(axes)}, which would count as 1 excess.`,
    axes,
  }),
  repeat: (closed: Closed): WhyNot => ({
    code: 'repeat',
    message: `It ${repeatClause(closed)}.`,
    ...factsOf(closed),
  }),
  pinned: (): WhyNot => ({ code: 'pinned', message: 'A person pinned another candidate.' }),
  forbidden: (): WhyNot => ({ code: 'forbidden', message: 'A person forbade it.' }),
  max_loss: (loss: number, limit: number): WhyNot => ({
    code: 'max_loss',
    message: `It is ${figure(loss)} below the own choice in quality, and max_loss is ${figure(limit)}.`,
    quality_loss: loss,
    max_loss: limit,
  }),
  cap: (facts: CapFacts): WhyNot => ({ code: 'cap', message: `It would put ${overCap(facts)}.`, ...facts }),
  target: (facts: TargetFacts): WhyNot => ({
    code: 'target',
    message: `It would leave ${underTarget(facts)}.`,
    ...facts,
  }),
  score: (change: number): WhyNot => ({
    code: 'score',
    message: `It would lower the score by ${figure(-change)}.`,
    score_change: change,
  }),
  no_gain: (searched: boolean): WhyNot => ({
    code: 'no_gain',
    message: searched
      ? 'It would gain the cohort nothing.'
      : 'Nothing stands in its way, but no search was made.',
  }),
};

export const misses = {
  not_tried: (have: number, min: number): Miss => ({
    code: 'not_tried',
    message: `The own choices give ${have} of ${min}, and no search was made.`,
  }),
  no_candidate: (reachable: number, min: number, distinct: boolean): Miss => ({
    code: 'no_candidate',
    message: distinct
      ? `The allowed candidates cover at most ${count(reachable, 'category', 'categories')} at once, and it needs ${min}.`
      : `${reachable === 0 ? 'No agent has' : reachable === 1 ? 'Only 1 agent has' : `Only ${reachable} agents have`} an allowed candidate that counts, and it needs ${min}.`,
    reachable,
  }),
  conflict: (min: number, reachable: number, blockers: Blocker[]): Miss => ({
    code: 'conflict',
    message: [
      `The pools could give ${reachable} and it needs ${min}, but something stands in the way.`,
      ...blockers
        .slice(0, 3)
        .map(({ agent, candidate, why_not }) => `${agent}'s ${candidate}: ${why_not.message}`),
      ...(blockers.length > 3 ? [`${count(blockers.length - 3, 'more candidate')} would count.`] : []),
    ].join(' '),
    reachable,
    blockers,
  }),
};

/** What verification can find wrong with an answer. */
export const breaches = {
  foreign: () => 'it does not give each agent one of its own allowed candidates',
  move: (agent: string, id: string) => `${agent} may not be moved to ${id}`,
  cap: (facts: CapFacts) => `it puts ${overCap(facts)}, which the own choices respect`,
  figure: (name: string, claimed: unknown, counted: number) =>
    `it claims the ${name} ${String(claimed)}, and a recount gives ${counted}`,
  worse: () => 'it is worse than the own choices',
} satisfies Sentences;
