// Results go to standard output, and diagnostics to standard error.
import { diagnosticLine, isRoutine, toDiagnostic, type Notify } from '../../base/diagnostics.js';
import { statOf } from '../../base/system/files.js';
import { appendTo } from '../../base/system/write.js';
import { clip } from '../../base/words.js';
import type { Diagnostic } from '../../formats.js';
import { EXIT } from '../../measure/gates.js';
import { logLines, logText } from '../../output/escape.js';
import { aboutCommands } from '../messages.js';
import type { Display, Printout } from '../render.js';

/** Output that goes to no terminal has this width. */
const DEFAULT_WIDTH = 100;
/** No table can be read in fewer columns. */
const NARROWEST = 20;

const QUICK_SECONDS = 1;

/** An outcome is what a command prints, and its exit code. */
export interface Outcome extends Omit<Printout, 'stdout'> {
  /** Large output comes in pieces. */
  readonly stdout: string | Iterable<string>;
  readonly diagnostics?: readonly Diagnostic[];
  readonly exitCode?: number;
}

export function display(): Display {
  const { COLUMNS, NO_COLOR, TERM, GITHUB_STEP_SUMMARY } = process.env;
  const { isTTY, columns } = process.stdout;
  return {
    width: Math.max(NARROWEST, Math.floor(Number(COLUMNS)) || columns || DEFAULT_WIDTH),
    colour: isTTY === true && !NO_COLOR && TERM !== 'dumb',
    summaryBytes: (GITHUB_STEP_SUMMARY && statOf(GITHUB_STEP_SUMMARY)?.size) || 0,
  };
}

/** A reader that leaves early, as `head` does, is no failure. Any other failed write is. */
export function guardStreams(): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', ({ code = 'EIO' }: NodeJS.ErrnoException) => {
    if (code === 'EPIPE') return;
    printDiagnostics([toDiagnostic(aboutCommands.cannot_print(code))]);
    process.exitCode = EXIT.couldNotRun;
  });
}

export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  const worthALine = diagnostics.filter((one) => !isRoutine(one));
  if (worthALine.length > 0)
    process.stderr.write(
      logLines(worthALine.map((diagnostic) => `${logText(diagnosticLine(diagnostic))}\n`).join('')),
    );
}

export const printNotice: Notify = (notice) => printDiagnostics([notice]);

/** Sets the exit code and lets Node end by itself, since process.exit() would cut a slow pipe short. */
export function finish({ stdout, summary, diagnostics = [], exitCode = EXIT.done }: Outcome): void {
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  const failure = summary && summaryFile ? appendTo(summaryFile, summary) : null;
  printDiagnostics(
    failure ? [...diagnostics, toDiagnostic(aboutCommands.summary_not_written(failure))] : diagnostics,
  );
  process.exitCode = exitCode;
  for (const piece of typeof stdout === 'string' ? [stdout] : stdout) process.stdout.write(piece);
}

export const isLiveTerminal = (): boolean => process.stderr.isTTY && process.env.TERM !== 'dumb';

let shownStatus = '';

/** Shows one line on a terminal's standard error, in place of the last. An empty one clears it. */
function drawStatus(line: string): void {
  const fitting = clip(logText(line), (process.stderr.columns || DEFAULT_WIDTH) - 1);
  if (isLiveTerminal() && fitting !== shownStatus)
    process.stderr.write(`\r${fitting.padEnd(shownStatus.length)}\r`);
  shownStatus = fitting;
}

/** A quick run shows no status. */
export function showStatus(line: string): void {
  if (line === '' || process.uptime() >= QUICK_SECONDS) drawStatus(line);
}

export function showProgress(line: string): void {
  if (isLiveTerminal()) drawStatus(line);
  else if (line !== '') printNotice(toDiagnostic(aboutCommands.progress(line)));
}
