// Where a result goes: to standard output, and to the file that -o names.
import type { Diagnosed } from '../../base/diagnosed.js';
import { located, refuse, withNotesOnce } from '../../base/diagnostics.js';
import { readNamed, wasRead } from '../../base/system/files.js';
import { demandWritten, makeFolderOf, replaceFile, whyUnwritable } from '../../base/system/write.js';
import { shellWord } from '../../base/words.js';
import type { Diagnostic } from '../../formats.js';
import { jsonPieces, yaml } from '../../output/data.js';
import { aboutCommands } from '../messages.js';
import { isDrawn, rendered, type Format, type RenderRequest, type Result } from '../render.js';
import { display, type Outcome } from './streams.js';

export interface OutputFlags {
  readonly output?: string;
  readonly format?: Format;
  /** false for a stored result, whose command is not known. */
  readonly canSettle?: false;
}

const STANDARD_OUTPUT = '-';

export const fileOf = ({ output }: OutputFlags): string | undefined =>
  output === STANDARD_OUTPUT ? undefined : output;

/** Refuses, before any work is done, what could not be delivered. `-o -` is the JSON document and nothing else. */
export function checkOutput(flags: OutputFlags): void {
  const { output, format = 'table' } = flags;
  if (output === STANDARD_OUTPUT && format !== 'json' && format !== 'table')
    refuse(aboutCommands.two_outputs(format));
  const file = fileOf(flags);
  if (file !== undefined) demandWritten(whyUnwritable(file), file);
}

export async function renderRequest(
  format: Format,
  diagnostics: readonly Diagnostic[] = [],
): Promise<RenderRequest> {
  return {
    format,
    display: display(),
    diagnostics,
    pages: format === 'html' ? await import('../pages.js') : undefined,
  };
}

/** No file that the run read is replaced, but for an earlier result of the kind that is being written. */
function spareInput(file: string, result?: Result): void {
  if (!wasRead(file)) return;
  const content = readNamed(file);
  if (!result || !('bytes' in content) || !content.bytes.subarray(0, 100).includes(result.format))
    refuse(aboutCommands.output_is_input(), file);
}

/** From path to text. It makes their folders, and writes none until all look writable. */
export async function saveAll(files: ReadonlyMap<string, string>): Promise<void> {
  for (const file of files.keys()) {
    spareInput(file);
    demandWritten(makeFolderOf(file) ?? whyUnwritable(file), file);
  }
  for (const [file, text] of files) demandWritten(await replaceFile(file, [text]), file);
}

/** Draws the result, and saves it. */
export async function delivered(
  { result, diagnostics }: Diagnosed<Result>,
  flags: OutputFlags,
  exitCode?: number,
): Promise<Outcome> {
  const file = fileOf(flags);
  if (file !== undefined) spareInput(file, result);
  const format = flags.output === STANDARD_OUTPUT ? 'json' : (flags.format ?? 'table');
  const command =
    flags.canSettle !== false && isUnsettled(result)
      ? { purpose: 'To settle it, run:', line: settlingCommand() }
      : undefined;
  const printout =
    format === 'json'
      ? { stdout: jsonPieces(result) }
      : rendered(result, { ...(await renderRequest(format, diagnostics)), command });
  if (file !== undefined)
    demandWritten(
      await replaceFile(file, /\.ya?ml$/i.test(file) ? [yaml(result)] : jsonPieces(result)),
      file,
    );
  const [, page, comment] = /\.(html?)$|\.(md)$/i.exec(file ?? '') ?? [];
  const misnamed =
    page || comment ? [located(aboutCommands.output_is_data(page ? 'html' : 'markdown'), file)] : [];
  return {
    ...printout,
    diagnostics: [
      ...withNotesOnce(diagnostics),
      ...misnamed,
      ...(command && !isDrawn(format) ? [located(aboutCommands.unsettled(command.line))] : []),
    ],
    exitCode,
  };
}

function isUnsettled(result: Result): boolean {
  if (result.format === 'cohort/audit')
    return result.doubt === 'unsettled' && result.read_from !== 'open_branches';
  return result.format === 'cohort/measurement' && result.verdict === 'inconclusive' && result.sure === false;
}

/** This run's own command, with a judge and a file for its answers. A judge that was given has failed, and may hold a key. */
function settlingCommand(): string {
  const given = process.argv
    .slice(2)
    .filter((word, at, all) => !/^--(no-judge$|judge(=|$))/.test(word) && all[at - 1] !== '--judge');
  const file = given.some((word) => /^--ideas(=|$)/.test(word)) ? [] : ['--ideas', 'ideas.yaml'];
  return ['cohort', ...given, ...file, '--judge', 'claude'].map(shellWord).join(' ');
}
