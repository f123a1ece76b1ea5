// Reasons as an agent is told them. They are worded anew from the facts, because the operator's wording has
// what no agent should see: other agents' names and words, and the limits on quality.
import { clip, count, quote, series } from '../base/words.js';
import type { Alternative, Assignment, Closed, Reason, WhyNot } from '../formats.js';
import type { Agenda, Axis } from '../round/agenda.js';
import { quoted, text } from './sections.js';
import { triedText } from './tried.js';

/** A category that the agenda does not name is some agent's own words. */
export function categoryText(axis: Axis | undefined, category: string): string {
  return axis?.declared.get(category) === category ? text(category) : quoted(category);
}

type Why = Reason | WhyNot;

function seat({ axis, category = '', count: held = 0, cap }: Why, { axes }: Agenda): string {
  const axisNamed = (name: unknown): Axis | undefined => axes.find((one) => one.name === name);
  if (axisNamed(axis)?.from === 'text') return `${count(held, 'agent')} on one idea, where the cap is ${cap}`;
  const name =
    typeof category === 'string'
      ? `${categoryText(axisNamed(axis), category)} (${text(axis ?? '')})`
      : `the combination ${Object.entries(category)
          .map(([key, label]) => categoryText(axisNamed(key), label))
          .join(' + ')}`;
  return `${count(held, 'agent')} in ${name}, over its cap of ${cap}`;
}

const repeat = (closed: Pick<Closed, 'text' | 'lesson'>): string =>
  `repeats a closed idea: ${triedText(closed)}`;

/** What is wrong with a candidate, to follow its name. */
function fault(why: Why, agenda: Agenda): string {
  if (why.axes)
    return `cannot be placed on ${text(series(why.axes))}, for lack of a known label or a summary`;
  switch (why.code) {
    case 'cap':
      return `would put ${seat(why, agenda)}`;
    case 'no_alternative':
      return `is one of ${seat(why, agenda)}`;
    case 'target':
      return `would leave the target ${text(quote(why.target ?? ''))} at ${why.count} of ${why.min}`;
    case 'repeat':
      return repeat({ text: why.text ?? '', lesson: why.lesson ?? null });
    case 'pinned':
    case 'forbidden':
      return 'was set aside by the person who runs the round';
    case 'rejected':
      return 'did not pass review';
    case 'no_quality':
      return 'has no quality on the scale';
    case 'low_quality':
    case 'max_loss':
      return 'was rated too low to be assigned';
    case 'no_usable_candidate':
      return 'is not usable, and nor is any other of yours';
    case 'diversity':
    case 'score':
      return why.code === 'diversity'
        ? 'is where the cohort is already crowded'
        : 'would add too little variety for its quality';
    default:
      return why.code === 'no_gain' ? 'would gain the cohort nothing' : 'stands';
  }
}

export function whyOutcome({ outcome, original, reason }: Assignment, agenda: Agenda): string {
  if (reason.code === 'stale_pool') return 'Your pool was not of this round.';
  if (outcome === 'unassigned') return text(clip(reason.message, 300));
  if (outcome === 'kept') return `You keep your own choice, **${text(original ?? '')}**.`;
  return `Your own choice, **${text(original ?? '')}**, ${fault(reason, agenda)}.`;
}

export function whyPassedOver({ candidate, why_not, repeats }: Alternative, agenda: Agenda): string {
  return `Your candidate **${text(candidate)}** ${repeats ? repeat(repeats) : fault(why_not, agenda)}.`;
}
