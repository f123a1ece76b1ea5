import { count, figure, series } from '../../messages/words.js';
import { capOf, hasCap, seats, type Agenda, type Axis } from '../../model/agenda.js';
import { own, tally, unique } from '../../model/collections.js';
import type { Allocation, Assignment } from '../../model/formats.js';
import { brief, bullets, heading, poolInstructions, targetText, text } from './parts.js';

/** It gives counts of the other agents, and never their plans. */
export function replanBrief(agenda: Agenda, allocation: Allocation, assignment: Assignment): string {
  const { agent, candidate, reason, alternatives } = assignment;
  const size = allocation.assignments.length;
  const others = allocation.assignments.filter((other) => other !== assignment);
  const unmet = agenda.targets.flatMap((target) => {
    const result = allocation.targets.find(({ name }) => name === target.name);
    return result && !result.met ? `${targetText(target, agenda)} It has ${result.count}.` : [];
  });
  const maxLoss = typeof agenda.maxLoss === 'number' ? agenda.maxLoss : null;
  const perCombination = seats(agenda.combinationCap, size);

  return brief(
    heading('Replanning brief', agent, agenda.round),
    'Write more candidates of your own, so that you can be given one that the cohort has room for. Do not build anything yet.',
    '## What blocked you',
    `Your outcome was ${assignment.outcome}. ${text(reason.message)}`,
    bullets(
      alternatives.map(
        (other) =>
          `Your candidate **${text(other.candidate)}** was passed over. ${text(other.why_not.message)}`,
      ),
    ),
    '## Where there is room',
    bullets(agenda.axes.filter((axis) => axis.steering).map((axis) => roomOn(axis, others, size))),
    perCombination !== null &&
      `At most ${count(perCombination, 'agent')} may have the same label on all of these axes.`,
    unmet.length > 0 && ['## Unmet targets', bullets(unmet)],
    '## What to write',
    `Write your whole pool again: keep the candidates that you still stand by, and add at least two that really differ and that fit where there is room.${candidate === null || maxLoss === null ? '' : ` You can be moved only to one whose quality is at most ${figure(maxLoss)} below your choice, but rate each one honestly.`}`,
    poolInstructions(agenda, agent),
  );
}

function roomOn(axis: Axis, others: readonly Assignment[], size: number): string {
  const name = `**${text(axis.name)}**`;
  if (!hasCap(axis)) return `${name} has no cap.`;
  const taken = tally(others.map(({ labels }) => own(labels, axis.name) ?? null));
  const categories = unique([...(axis.categories ?? []), ...axis.caps.keys(), ...taken.keys()]).map(
    (category) => ({
      category: text(category),
      free: (capOf(axis, category, size) ?? Infinity) - (taken.get(category) ?? 0),
    }),
  );
  const open = categories
    .filter(({ free }) => free > 0)
    .map(({ category, free }) => `${category} (${free === Infinity ? 'no cap' : count(free, 'seat')})`);
  const full = categories.filter(({ free }) => free <= 0).map(({ category }) => category);
  const room = axis.categories || axis.cap === 0 ? open : [...open, 'any new category'];
  return `${name} has ${room.length > 0 ? `room in ${series(room, 50)}` : 'no room left'}.${full.length > 0 ? ` Full: ${series(full, 50)}.` : ''}`;
}
