// What the small commands print.
import { count, series, shellWord } from '../base/words.js';
import type { Check } from '../formats.js';

export function checkVerdict({ ok, pools, reports, diagnostics }: Check): string {
  const checked = series([
    'the agenda',
    ...(pools > 0 ? [count(pools, 'pool')] : []),
    ...(reports > 0 ? [count(reports, 'report')] : []),
  ]);
  const warnings = diagnostics.filter(({ severity }) => severity !== 'note').length;
  return `Checked ${checked}: ${ok ? 'nothing to mend' : `${count(warnings, 'warning')} to mend`}.`;
}

export function nextSteps(folder: string): string {
  return [
    'Wrote agenda.yaml, its schema, and samples in candidates/ and reports/.',
    'Try them, then edit the agenda and replace the samples with what your agents write:',
    '',
    ...(folder === '.' ? [] : [`  cd ${shellWord(folder)}`]),
    '  cohort brief agenda.yaml',
    '  cohort check agenda.yaml --pool candidates',
    '  cohort allocate agenda.yaml candidates',
    '  cohort measure allocation.json reports',
    '',
  ].join('\n');
}

export function progressLine(seconds: number, limit: number, working: string): string {
  return `Solving: ${working}, ${seconds.toFixed(0)} s of at most ${limit} s`;
}

export function skillWritten(paths: readonly string[]): string {
  return `Wrote ${series(paths)}.\nAsk your coding agent to run a round with cohort.\n`;
}

export const readingLine = (done: number, total: number, what: string): string =>
  `Reading ${what}: ${done} of ${total}`;
