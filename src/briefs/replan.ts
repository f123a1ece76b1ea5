import { own, tally, unique } from '../base/collections.js';
import { count, series } from '../base/words.js';
import type { Allocation, Assignment } from '../formats.js';
import { capOf, hasCap, seats, type Agenda, type Axis } from '../round/agenda.js';
import { scoringSections, type Scoring } from './scoring.js';
import {
  bullets,
  heading,
  joinSections,
  poolInstructions,
  targetText,
  taskSection,
  text,
} from './sections.js';
import { lessonSections, type Lessons } from './tried.js';
import { categoryText, whyOutcome, whyPassedOver } from './why.js';

/** It gives counts of the other agents, and never their plans. */
export function replanBrief(
  agenda: Agenda,
  allocation: Allocation,
  assignment: Assignment,
  lessons: Lessons,
  scoring: Scoring,
): string {
  const { agent, alternatives } = assignment;
  const size = allocation.assignments.length;
  const others = allocation.assignments.filter((other) => other !== assignment);
  const unmet = agenda.targets.flatMap((target) => {
    const result = allocation.targets.find(({ name }) => name === target.name);
    return result && !result.met ? `${targetText(target, agenda)} It has ${result.count}.` : [];
  });
  const perCombination = seats(agenda.combinationCap, size);

  return joinSections(
    heading('Replanning brief', agent, agenda.round),
    'Write more candidates of your own, so that you can be given one that the cohort has room for. Do not build anything yet.',
    taskSection(agenda),
    scoringSections(agenda, scoring, 'plan'),
    '## What blocked you',
    `Your outcome was ${assignment.outcome}. ${whyOutcome(assignment, agenda)}`,
    bullets(alternatives.map((other) => whyPassedOver(other, agenda))),
    '## Where there is room',
    bullets(agenda.axes.filter((axis) => axis.steering).map((axis) => roomOn(axis, others, size))),
    perCombination !== null &&
      `At most ${count(perCombination, 'agent')} may have the same label on every axis of labels.`,
    unmet.length > 0 && ['## Unmet targets', bullets(unmet)],
    lessonSections(agenda, lessons),
    '## What to write',
    `Write your whole pool again: keep the candidates that you still stand by, and add at least two that differ in their main change and that fit where there is room. Rate each one honestly.`,
    poolInstructions(agenda, agent),
  );
}

function roomOn(axis: Axis, others: readonly Assignment[], size: number): string {
  const name = `**${text(axis.name)}**`;
  if (axis.from === 'text')
    return `${name} has room for any plan whose main change is not among those that were blocked above.`;
  if (!hasCap(axis)) return `${name} has no cap.`;
  const taken = tally(others.map(({ labels }) => own(labels, axis.name) ?? null));
  const categories = unique([...(axis.categories ?? []), ...axis.caps.keys(), ...taken.keys()]).map(
    (category) => ({
      category: categoryText(axis, category),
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
