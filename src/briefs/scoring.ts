// Tells a planner or a builder how a work will be checked.
import type { Agenda } from '../round/agenda.js';
import { text, verbatim, type Section } from './sections.js';

/** What a round knows of its checks, beyond the agenda. */
export interface Scoring {
  /** The metric of the code that the work starts from. */
  readonly baseline: number | null;
}

export function scoringSections(
  { commands, protect, metric }: Agenda,
  { baseline }: Scoring,
  role: 'plan' | 'build',
): string[] {
  const { setup, test, benchmark } = commands;
  const work = role === 'build' ? 'Your work' : 'Each work';
  const rules: Section[] = [
    role === 'build' && setup !== null && ['This set-up has already run in your folder:', verbatim(setup)],
    test !== null && [`${work} must pass this test:`, verbatim(test)],
    benchmark !== null && ['This benchmark decides whether it helped:', verbatim(benchmark)],
    metric !== null &&
      `The metric is ${text(metric.key)}, where ${metric.better} is better.${baseline === null ? '' : ` The baseline that a work has to beat is ${baseline}.`}`,
    (test ?? benchmark) !== null &&
      `${work} is checked at the top of a new checkout, so files that git ignores do not count.`,
    protect.length > 0 && [
      'These files are protected, and changes to them are left out:',
      verbatim(protect.join('\n')),
    ],
  ];
  const paragraphs = rules.flat().filter((rule) => rule !== false);
  return paragraphs.length === 0 ? [] : [`## How ${work.toLowerCase()} is checked`, ...paragraphs];
}
