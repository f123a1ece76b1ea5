import { series } from '../base/words.js';
import type { Agenda } from '../round/agenda.js';
import { scoringSections, type Scoring } from './scoring.js';
import {
  bullets,
  closedCategories,
  heading,
  joinSections,
  poolInstructions,
  targetText,
  taskSection,
} from './sections.js';
import { startingPoint } from './starting-point.js';
import { lessonSections, type Lessons } from './tried.js';

export function planningBrief(
  agenda: Agenda,
  agent: string | undefined,
  lessons: Lessons,
  scoring: Scoring,
): string {
  const closed = closedCategories(agenda);
  return joinSections(
    heading('Planning brief', agent, agenda.round),
    'Several agents are planning from the same context as you, and most will think of the same next step. Do not build anything yet.',
    agenda.addsUp
      ? 'Write several candidate plans, at least four, that together cover the task. Each must be worth a sitting, and differ from the others in its main change: the same change with other values, or in other words, is one plan. Then review them. The ideas will be shared out among the agents, and you will build those of your own plans that fall to you.'
      : 'Write several candidate plans, at least four, that differ in their main change: the same change with other values, or in other words, is one plan. Then review them. You will be assigned one of your own candidates, chosen so that the cohort covers more ground.',
    taskSection(agenda),
    scoringSections(agenda, scoring, 'plan'),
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
