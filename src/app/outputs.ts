import { isSameFile, statOf } from '../io/files.js';
import { replaceFile } from '../io/write.js';
import { finding } from '../messages/diagnostics.js';
import type { Diagnostic } from '../model/formats.js';
import { jsonPieces, yaml } from '../render/data.js';
import { refuse } from '../uses/input-error.js';
import type { Format } from './formats.js';
import type { Printout } from './present.js';

/** What a command has to say, and how it ends. */
export interface Outcome extends Printout {
  readonly diagnostics: readonly Diagnostic[];
  readonly exitCode: number;
}

const STANDARD_OUTPUT = '-';

/** `-o -` is the JSON document and nothing else. */
export function formatFor(output: string | undefined, format: Format | undefined): Format {
  if (output !== STANDARD_OUTPUT) return format ?? 'table';
  return format === undefined || format === 'json' || format === 'table'
    ? 'json'
    : refuse(finding('two_outputs', format));
}

/** Compares the files themselves, so that a link to an input is caught too. */
export function protectInputs(output: string | undefined, inputs: readonly string[]): void {
  const target = output === undefined || output === STANDARD_OUTPUT ? null : statOf(output);
  if (target?.isFile() && inputs.some((input) => isSameFile(target, statOf(input))))
    refuse(finding('output_is_input'), output);
}

export function save(output: string | undefined, document: object): void {
  if (output === undefined || output === STANDARD_OUTPUT) return;
  const failure = replaceFile(output, /\.ya?ml$/i.test(output) ? [yaml(document)] : jsonPieces(document));
  if (failure) refuse(finding('cannot_write', failure), output);
}
