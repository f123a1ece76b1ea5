// Tells a planner or a builder how a work will be checked.
import { series, shellWord } from '../base/words.js';
import type { Agenda } from '../round/agenda.js';
import { valueText } from '../round/metric.js';
import { text, verbatim, type Section } from './sections.js';

/** What a round knows of its checks, beyond the agenda. */
export interface Scoring {
  /** The metric of the code that the work starts from. */
  readonly baseline: number | null;
  readonly unit?: string | undefined;
  /** What the project has of the files that steer its commands. It is null where those are not protected. */
  readonly steering?: readonly string[] | null;
  /** The folders of the user's checkout that Python imports from. */
  readonly pythonPaths?: readonly string[];
}

export function scoringSections(
  { commands, protect, metric }: Agenda,
  { baseline, unit, steering, pythonPaths = [] }: Scoring,
  role: 'plan' | 'build',
): string[] {
  const { setup, test, benchmark } = commands;
  const work = role === 'build' ? 'Your work' : 'Each work';
  const rules: Section[] = [
    role === 'build' && setup !== null && ['This set-up has already run in your folder:', verbatim(setup)],
    test !== null && [`${work} must pass this test:`, verbatim(test)],
    benchmark !== null && ['This benchmark decides whether it helped:', verbatim(benchmark)],
    metric !== null &&
      `The metric is ${text(metric.key)}, where ${metric.better} is better.${baseline === null ? '' : ` The baseline that a work has to beat is ${text(valueText(baseline, { unit }))}.`}`,
    (test ?? benchmark) !== null &&
      `${work} is checked at the top of a new checkout, so files that git ignores do not count.`,
    protect.length > 0 && [
      'These files are protected, and changes to them are left out:',
      verbatim(protect.join('\n')),
    ],
    steering != null &&
      `What steers the test or the benchmark is protected${protect.length > 0 ? ' too' : ''}${steering.length > 0 ? `: ${text(series(steering, 30))}` : ''}. A new file or section of that kind, such as a conftest.py, a Makefile or a test runner's settings, is left out. A new dependency is part of the work.`,
    role === 'build' &&
      pythonPaths.length > 0 && [
        'Python here would import the code of another checkout. Install nothing into it as editable, and unless PYTHONPATH begins with your folder, set it at the top of your folder:',
        verbatim(
          `export PYTHONPATH=${pythonPaths.map((path) => `"$PWD"${path && shellWord(`/${path}`)}`).join(':')}`,
        ),
      ],
  ];
  const paragraphs = rules.flat().filter((rule) => rule !== false);
  return paragraphs.length === 0 ? [] : [`## How ${work.toLowerCase()} is checked`, ...paragraphs];
}
