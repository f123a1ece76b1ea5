// The end of a work order: how to report, and the blank form.
import { series } from '../base/words.js';
import { scalar } from '../output/data.js';
import { keepsAllSound, statusWords, type Agenda } from '../round/agenda.js';
import { axisList, blankLabels, identity, text, yamlBlock, type Section } from './sections.js';

export function reportSections(agenda: Agenda, agent: string, candidate: string): Section[] {
  const { built, unbuilt } = statusWords(agenda);
  const { metric } = agenda;
  const helped = keepsAllSound(agenda)
    ? 'true if your work is worth keeping, false if it should be thrown away'
    : 'true if it measurably improved on what there was, false if not';
  return [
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
      ...(agenda.parts
        ? ['files: # a list: which of the split files your work concerns, whether or not you changed them']
        : []),
      `helped: # ${helped}, null if you cannot tell`,
      'lesson: # one sentence: what a later round should know',
      ...blankLabels(agenda, ''),
    ]),
  ];
}
