import { groupBy } from '../base/collections.js';
import { diagnosticLine } from '../base/diagnostics.js';
import { clip } from '../base/words.js';
import type { Diagnostic } from '../formats.js';
import type { Annotation, View } from './blocks.js';
import { logText } from './escape.js';

/** The runner drops annotations past ten of a level in one step, and a step summary over 1 MiB. */
const MAX_PER_LEVEL = 10;
export const MAX_SUMMARY_BYTES = 1024 * 1024;

const data = (text: string): string => logText(clip(text, 2000)).replaceAll('%', '%25');
const property = (text: string): string => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

export function annotations(view: View, diagnostics: readonly Diagnostic[]): string {
  const warnings = diagnostics
    .filter(
      ({ severity, message }) =>
        severity === 'warning' && view.annotations.every((one) => one.message !== message),
    )
    .map((diagnostic): Annotation => ({
      level: 'warning',
      title: diagnostic.code,
      message: diagnosticLine(diagnostic),
    }));
  return [...groupBy([...view.annotations, ...warnings], ({ level }) => level)]
    .flatMap(([level, group]) => {
      const rest = {
        level,
        title: 'cohort',
        message: `${group.length - MAX_PER_LEVEL + 1} more are in the log of this step.`,
      };
      return group.length > MAX_PER_LEVEL ? [...group.slice(0, MAX_PER_LEVEL - 1), rest] : group;
    })
    .map(({ level, title, message }) => `::${level} title=${property(title)}::${data(message)}\n`)
    .join('');
}
