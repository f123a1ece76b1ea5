import { series } from '../../messages/words.js';
import type { Agenda } from '../../model/agenda.js';
import type { Assignment } from '../../model/formats.js';
import { scalar, yaml } from '../data.js';
import { axisList, blankLabels, brief, heading, identity, text, yamlBlock } from './parts.js';

export function workOrder(agenda: Agenda, { agent, outcome, candidate, plan, reason }: Assignment): string {
  const title = heading('Work order', agent, agenda.round);
  if (candidate === null)
    return brief(title, `You have no assignment in this round, so build nothing. ${text(reason.message)}`);
  const [unbuilt] = agenda.unbuilt;
  return brief(
    title,
    `Build your own candidate **${text(candidate)}**, as you planned it:`,
    // Nested under a key of its own, so that its labels can never be read as a report's.
    yamlBlock([yaml({ assigned_plan: plan }).trimEnd()]),
    outcome === 'moved' && [
      '## Why this one',
      `It is not your first choice. ${text(reason.message)} Other agents cover other ground, so stay with this plan unless it proves unworkable.`,
    ],
    '## Report what you really built',
    'When you stop, fill in the form below. Label the work as it turned out, even where it left the plan: an honest difference is useful, and a copied label is not. Where you cannot tell, write null.',
    axisList(agenda),
    `Set \`status\` to ${series(['completed if you built something', ...(unbuilt === undefined ? [] : [`${text(unbuilt)} if you built nothing`])], 2, 'or')}. Put free text in double quotes.`,
    yamlBlock([
      ...identity(agent, agenda),
      `candidate: ${scalar(candidate)}`,
      'status:',
      'title: # one line',
      'summary: # what you changed: name the main change first',
      ...blankLabels(agenda, ''),
    ]),
  );
}
