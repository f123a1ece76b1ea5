import { series } from '../base/words.js';
import type { Agenda } from '../round/agenda.js';
import {
  bullets,
  closedCategories,
  heading,
  joinSections,
  poolInstructions,
  targetText,
  taskSection,
} from './parts.js';
import { startingPoint } from './starting-point.js';
import { lessonSections, type Lessons } from './tried.js';

export function planningBrief(agenda: Agenda, agent: string | undefined, lessons: Lessons): string {
  const closed = closedCategories(agenda);
  return joinSections(
    heading('Planning brief', agent, agenda.round),
    'Several agents are planning from the same context as you, and most will think of the same next step. Do not build anything yet.',
    'Write several candidate plans, at least four, that differ in their main change: the same change with other values, or in other words, is one plan. Then review them. You will be assigned one of your own candidates, chosen so that the cohort covers more ground.',
    taskSection(agenda),
    startingPoint(agenda, agent),
    agenda.targets.length > 0 && [
      '## Targets',
      'The cohort as a whole aims for these. Where you have a good idea that would count, include it.',
      bullets(agenda.targets.map((target) => targetText(target, agenda))),
    ],
    closed.length > 0 && `Closed in this round, so do not plan for them: ${series(closed, Infinity)}.`,
    lessonSections(agenda, lessons),
    poolInstructions(agenda, agent),
  );
}
