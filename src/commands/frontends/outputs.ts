// Where a result goes: to standard output, and to the file that -o names.
import { extname, resolve } from 'node:path';
import { own } from '../../base/collections.js';
import type { Diagnosed } from '../../base/diagnosed.js';
import { refuse, toDiagnostic, withNotesOnce } from '../../base/diagnostics.js';
import { MAX_RESULT_BYTES } from '../../base/limits.js';
import { isSameFile, readDiscoveredFile, startOfFile, statOf, wasRead } from '../../base/system/files.js';
import {
  makeFolderOf,
  refuseIfUnwritten,
  replaceAll,
  replaceFile,
  whyUnwritable,
} from '../../base/system/write.js';
import { shellWord } from '../../base/words.js';
import { looksLikeIdeas } from '../../changes/round-files.js';
import type { Diagnostic } from '../../formats.js';
import { nameOfInput, type Input } from '../../inputs/input.js';
import { jsonPieces, yaml } from '../../output/data.js';
import { readStored, resultOf } from '../../round/read/stored.js';
import { aboutCommands } from '../messages.js';
import { isDrawn, renderResult, type Format, type RenderRequest, type Result } from '../render.js';
import { display, type Outcome } from './streams.js';

export interface OutputFlags extends Pick<RenderRequest, 'commands' | 'hidesNextSteps' | 'tablesCommand'> {
  readonly output?: string;
  readonly format?: Format;
  readonly keep?: Input;
  /** This command settles the result, where this run's own would not. With false, no such command is suggested. */
  readonly settles?: string | false;
}

const STANDARD_OUTPUT = '-';

export const fileOf = ({ output }: OutputFlags): string | undefined =>
  output === STANDARD_OUTPUT ? undefined : output;

/** A file's extension chooses its format. Any other name gets the result as data. */
const BY_EXTENSION: Readonly<Record<string, Format>> = {
  '.html': 'html',
  '.htm': 'html',
  '.md': 'markdown',
  '.markdown': 'markdown',
  '.xml': 'junit',
  '.tsv': 'tsv',
};

const formatNamedBy = (file: string): Format | undefined => own(BY_EXTENSION, extname(file).toLowerCase());

/** Refuses, before any work is done, what could not be delivered. `-o -` is the JSON document and nothing else. */
export function checkOutput(
  flags: OutputFlags & { readonly ideas?: Input },
  formats: readonly string[],
): void {
  const { output, format = 'table', ideas } = flags;
  if (output === STANDARD_OUTPUT && format !== 'json' && format !== 'table')
    refuse(aboutCommands.two_outputs(format));
  const file = fileOf(flags);
  if (file === undefined) return;
  const named = formatNamedBy(file);
  if (named && !formats.includes(named)) refuse(aboutCommands.no_such_output(named), file);
  if (ideas && resolve(nameOfInput(ideas)) === resolve(file)) refuse(aboutCommands.output_is_ideas(), file);
  refuseToOverwrite(file);
  refuseIfUnwritten(whyUnwritable(file), file);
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

/**
 * Refuses to replace an ideas file or an input of this run. The file of --keep, and an earlier result of the
 * same round, may be replaced.
 */
function refuseToOverwrite(file: string, result?: Result, { keep }: OutputFlags = {}): void {
  if (looksLikeIdeas(startOfFile(file))) refuse(aboutCommands.output_is_ideas(), file);
  if (!wasRead(file)) return;
  const isKept =
    result?.format === 'cohort/allocation' && keep && isSameFile(statOf(nameOfInput(keep)), statOf(file));
  if (!isKept && !(result && holdsEarlierResult(file, result))) refuse(aboutCommands.output_is_input(), file);
}

/** Whether the file holds a result of the same kind and the same round as this one. */
function holdsEarlierResult(file: string, result: Result): boolean {
  const source = { name: file, ...readDiscoveredFile(file, MAX_RESULT_BYTES) };
  const { stored } = readStored(source, ['allocation', 'measurement', 'audit', 'sweep']);
  const earlier = stored && resultOf(stored);
  const roundOf = (one: Result): string | null => ('round' in one ? one.round : null);
  return earlier?.format === result.format && roundOf(earlier) === roundOf(result);
}

/** Saves each text at its path, and makes the folders. It replaces all of the files or none. */
export async function saveAll(files: ReadonlyMap<string, string>): Promise<void> {
  for (const file of files.keys()) refuseToOverwrite(file);
  for (const file of files.keys()) refuseIfUnwritten(makeFolderOf(file) ?? whyUnwritable(file), file);
  await replaceAll(files);
}

/** Draws the result, and saves it. */
export async function deliver(
  { result, diagnostics }: Diagnosed<Result>,
  flags: OutputFlags,
  exitCode?: number,
): Promise<Outcome> {
  const command =
    flags.settles !== false && isUnsettled(result)
      ? { purpose: 'To settle it, run:', line: flags.settles ?? commandToSettle() }
      : undefined;
  const format = flags.output === STANDARD_OUTPUT ? 'json' : (flags.format ?? 'table');
  const printout =
    format === 'json'
      ? { stdout: jsonPieces(result) }
      : renderResult(result, {
          ...(await renderRequest(format, diagnostics)),
          commands: [...(flags.commands ?? []), ...(command ? [command] : [])],
          tablesCommand: flags.tablesCommand,
          hidesNextSteps: flags.hidesNextSteps,
        });
  const file = fileOf(flags);
  if (file !== undefined) {
    refuseToOverwrite(file, result, flags);
    await save(file, result);
  }
  const aside = command && !isDrawn(format) ? [toDiagnostic(aboutCommands.unsettled(command.line))] : [];
  return { ...printout, diagnostics: [...withNotesOnce(diagnostics), ...aside], exitCode };
}

/** Saves the result in the format that the file's name asks for. */
async function save(file: string, result: Result): Promise<void> {
  const format = formatNamedBy(file);
  const pieces = format
    ? [renderResult(result, await renderRequest(format)).stdout]
    : /\.ya?ml$/i.test(file)
      ? [yaml(result)]
      : jsonPieces(result);
  refuseIfUnwritten(await replaceFile(file, pieces), file);
}

function isUnsettled(result: Result): boolean {
  if (result.format === 'cohort/next') return result.measurement !== null && isUnsettled(result.measurement);
  if (result.format === 'cohort/audit')
    return result.doubt === 'unsettled' && result.read_from !== 'open_branches';
  return result.format === 'cohort/measurement' && result.verdict === 'inconclusive' && result.sure === false;
}

/**
 * Returns this run's own command, with a judge and an ideas file added. A judge that was given is dropped: it
 * has failed, and may hold a key.
 */
function commandToSettle(): string {
  const given = process.argv
    .slice(2)
    .filter((word, at, all) => !/^--(no-judge$|judge(=|$))/.test(word) && all[at - 1] !== '--judge');
  const file = given.some((word) => /^--ideas(=|$)/.test(word)) ? [] : ['--ideas', 'ideas.yaml'];
  return ['cohort', ...given, ...file, '--judge', 'claude'].map(shellWord).join(' ');
}
