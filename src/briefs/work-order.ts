import { isRecord, own } from '../base/collections.js';
import { pointerTo, type Path } from '../base/pointer.js';
import { series } from '../base/words.js';
import type { Assignment } from '../formats.js';
import { scalar, Spelled, yaml } from '../output/data.js';
import { closedAmong, statusWords, type Agenda } from '../round/agenda.js';
import {
  axisList,
  blankLabels,
  heading,
  identity,
  joinSections,
  quoted,
  taskSection,
  text,
  yamlBlock,
} from './parts.js';
import { triedText } from './tried.js';
import { whyOutcome } from './why.js';

export function workOrder(agenda: Agenda, assignment: Assignment): string {
  const { agent, outcome, candidate, labels } = assignment;
  const title = heading('Work order', agent, agenda.round);
  if (candidate === null)
    return joinSections(
      title,
      `You have no assignment in this round, so build nothing. ${whyOutcome(assignment, agenda)}`,
    );
  const { built, unbuilt } = statusWords(agenda);
  const { metric } = agenda;
  const closed = closedAmong(
    agenda,
    agenda.axes.map(({ name }) => own(labels, name) ?? null),
  );
  return joinSections(
    title,
    `Build your own candidate **${text(candidate)}**, as you planned it:`,
    // Nested under a key of its own, so that its labels can never be read as a report's.
    yamlBlock([yaml({ assigned_plan: asSpelled(assignment) }).trimEnd()]),
    closed.length > 0 &&
      `This plan is in ${series(closed.map(({ axis, category }) => `${quoted(category)} (${text(axis)})`))}, which is closed in this round. You had no other that could be assigned, so check with whoever runs the round before you build it.`,
    assignment.repeats !== undefined &&
      `This plan repeats a closed idea, so take care to do better: ${triedText(assignment.repeats)}.`,
    assignment.resembles !== undefined &&
      `Something similar was built before and did not help. It may not be your idea, but learn from it: ${triedText(assignment.resembles)}.`,
    outcome === 'moved' && [
      '## Why this one',
      `It is not your first choice. ${whyOutcome(assignment, agenda)} Other agents cover other ground, so stay with this plan unless it proves unworkable.`,
    ],
    taskSection(agenda),
    '## Report what you really built',
    'When you stop, fill in the form below. Describe the work as it turned out, even where it left the plan: an honest difference is useful, and a copy of the plan is not. In the summary, name each change that you made beyond your plan. Where you cannot tell, write null.',
    axisList(agenda),
    `Set \`status\` to ${series([`${text(built)} if you built something`, ...(unbuilt === undefined ? [] : [`${text(unbuilt)} if you built nothing`])], 2, 'or')}. Put free text in double quotes.`,
    metric !== null &&
      `Measure **${text(metric.key)}** on your finished work, where ${metric.better} is better. That number decides whether it helped, so never estimate it.`,
    yamlBlock([
      ...identity(agent, agenda),
      `candidate: ${scalar(candidate)}`,
      'status:',
      'title: # one line',
      'summary: # what you changed: name the main change first, and then each other one',
      ...(metric ? [`${scalar(metric.key)}: # a plain number, or null if you did not measure it`] : []),
      'helped: # true if it measurably improved on what there was, false if not, null if you cannot tell',
      'lesson: # one sentence: what a later round should know',
      ...blankLabels(agenda, ''),
    ]),
  );
}

/** The plan, with each number as its agent wrote it. */
function asSpelled({ plan, spellings = {} }: Assignment): unknown {
  const spell = (value: unknown, path: Path): unknown => {
    if (Array.isArray(value)) return value.map((item, index) => spell(item, [...path, index]));
    if (isRecord(value))
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, spell(item, [...path, key])]),
      );
    const spelling = own(spellings, pointerTo(path))?.trim();
    return spelling && Number(spelling) === value ? new Spelled(spelling) : value;
  };
  return spell(plan, []);
}
