import { count, series } from '../base/words.js';
import type { Agenda } from '../round/agenda.js';
import { partOf } from '../round/parts.js';
import { scoringSections, type Scoring } from './scoring.js';
import {
  bullets,
  closedCategories,
  heading,
  joinSections,
  partSection,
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
  const part = partOf(agenda, agent);
  const closed = closedCategories(agenda);
  return joinSections(
    heading('Planning brief', agent, agenda.round),
    part ? openingForPart(agenda) : opening(agenda),
    taskSection(agenda),
    scoringSections(agenda, scoring, 'plan'),
    part
      ? partSection(agenda, part, 'These files are yours alone, and nobody else will look at them:')
      : startingPoint(agenda, agent),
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

const opening = ({ addsUp }: Agenda): string[] => [
  'Several agents are planning from the same context as you, and most will think of the same next step. Do not build anything yet.',
  addsUp
    ? 'Write several candidate plans, at least four, that together cover the task. Each must be worth a sitting, and differ from the others in its main change: the same change with other values, or in other words, is one plan. Then review them. The ideas will be shared out among the agents, and you will build those of your own plans that fall to you.'
    : 'Write several candidate plans, at least four, that differ in their main change: the same change with other values, or in other words, is one plan. Then review them. You will be assigned one of your own candidates, chosen so that the cohort covers more ground.',
];

const openingForPart = ({ parts }: Agenda): string[] => [
  `The code has been split among ${count(parts!.length, 'agent')}, who work on this task at once. Do not build anything yet.`,
  'Write several candidate plans that together cover all of your part. Then review them. You will build those that pass, best first.',
];
