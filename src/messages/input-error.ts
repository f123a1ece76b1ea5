import { diagnosticLine, located, type Finding } from '../messages/diagnostics.js';
import type { Diagnostic } from '../model/formats.js';

/** The run cannot go on, through no fault of the program: a bad agenda, plan or option. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(readonly diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(diagnosticLine).join('\n'));
  }
}

export function refuse(found: Finding, file: string | null = null): never {
  throw new InputError([located({ ...found, severity: 'error' }, file)]);
}
