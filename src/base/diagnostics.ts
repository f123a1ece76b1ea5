import type { Diagnostic } from '../formats.js';
import { groupBy } from './collections.js';
import { count, type Sentences } from './words.js';

/** A diagnostic that has no place yet. */
export type Finding = Pick<Diagnostic, 'severity' | 'code' | 'message'>;

/** Shows a diagnostic at once, for what cannot wait until the run ends. */
export type Notify = (notice: Diagnostic) => void;

export interface Place {
  readonly line: number;
  readonly column: number;
}

type Findings<Said extends Sentences> = {
  readonly [Code in keyof Said]: (...facts: Parameters<Said[Code]>) => Finding;
};

/** Makes a finding of each sentence. Its key is its code, and the compiler checks its facts. */
const ofSeverity =
  (severity: Finding['severity']) =>
  <Said extends Sentences>(sentences: Said): Findings<Said> =>
    Object.fromEntries(
      Object.entries(sentences).map(([code, say]) => [
        code,
        (...facts: never[]) => ({ severity, code, message: say(...facts) }),
      ]),
    ) as unknown as Findings<Said>;

export const notes = ofSeverity('note');
export const warnings = ofSeverity('warning');
export const errors = ofSeverity('error');

export function toDiagnostic(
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
  return code === 'unwrapped' && message.endsWith('a code fence.');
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

/** The run cannot go on, through no fault of the program: a bad agenda, plan or option. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(diagnosticLine).join('\n'));
  }
}

/** A program that we waited for was ended by a signal such as Ctrl-C's, which we have not yet had time to hear. */
export class Interrupted extends Error {
  constructor(readonly signal: 'SIGINT' | 'SIGHUP' | 'SIGTERM') {
    super(`Ended by ${signal}.`);
  }
}

export function refuse(found: Finding, file: string | null = null): never {
  throw new InputError([toDiagnostic({ ...found, severity: 'error' }, file)]);
}
