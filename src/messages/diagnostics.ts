import { groupBy } from '../model/collections.js';
import type { Diagnostic } from '../model/formats.js';
import { count } from './words.js';
import * as agendas from './about-agendas.js';
import * as agents from './about-agents.js';
import * as files from './about-files.js';
import * as logs from './about-logs.js';
import * as runs from './about-runs.js';

const notes = { ...files.notes, ...agents.notes, ...logs.notes, ...runs.notes };
const warnings = {
  ...files.warnings,
  ...agents.warnings,
  ...agendas.warnings,
  ...logs.warnings,
  ...runs.warnings,
};
const errors = { ...agendas.errors, ...logs.errors, ...runs.errors };
const catalogue = { ...notes, ...warnings, ...errors };

type Catalogue = typeof catalogue;

/** A diagnostic that has no place yet. */
export type Finding = Pick<Diagnostic, 'severity' | 'code' | 'message'>;

export interface Place {
  readonly line: number;
  readonly column: number;
}

/** The compiler checks the facts against the code's sentence. */
export function finding<Code extends keyof Catalogue>(
  code: Code,
  ...facts: Parameters<Catalogue[Code]>
): Finding {
  const say = catalogue[code] as (...facts: unknown[]) => string;
  return {
    severity: code in notes ? 'note' : code in warnings ? 'warning' : 'error',
    code,
    message: say(...facts),
  };
}

export function located(
  { severity, code, message }: Finding,
  file: string | null = null,
  place: Place | null = null,
): Diagnostic {
  return { severity, code, file, line: place?.line ?? null, column: place?.column ?? null, message };
}

/** `file:line:column: severity: message`, with as much of the place as is known. */
export function diagnosticLine({ file, line, column, severity, message }: Diagnostic): string {
  return `${[file ?? 'cohort', line, column].filter((part) => part !== null).join(':')}: ${severity}: ${message}`;
}

/** An answer in a code fence is the usual case. Its note is stored, and not worth a line. */
export function isRoutine({ code, message }: Diagnostic): boolean {
  return code === 'unwrapped' && message.endsWith(`${files.WRAPPERS.fence}.`);
}

/** A note that is the same for several files is said at the first. */
export function withNotesOnce(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const same = groupBy(diagnostics, (one) =>
    one.severity === 'note' && !isRoutine(one) ? one.message : one,
  );
  return [...same.values()].map(([first, ...others]) =>
    others.length === 0
      ? first!
      : { ...first!, message: `${first!.message} The same holds in ${count(others.length, 'more place')}.` },
  );
}
