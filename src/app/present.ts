// Chooses the view and the format for a result. The page's charts are loaded only for a page.
import { finding } from '../messages/diagnostics.js';
import type { Allocation, Audit, Diagnostic, Measurement, Trend } from '../model/formats.js';
import type { View } from '../render/blocks.js';
import { json, tsv } from '../render/data.js';
import { annotations, MAX_SUMMARY_BYTES } from '../render/github.js';
import { junit } from '../render/junit.js';
import { markdown, MAX_ROWS as MARKDOWN_ROWS } from '../render/markdown.js';
import { MAX_ROWS as TERMINAL_ROWS, terminal, type Screen } from '../render/terminal.js';
import { allocationView } from '../render/views/allocation.js';
import { auditView } from '../render/views/audit.js';
import { measurementView } from '../render/views/measurement.js';
import { trendView } from '../render/views/trend.js';
import { refuse } from '../uses/input-error.js';
import { FORMATS, type Format } from './formats.js';

export type { Format };

export interface Display extends Screen {
  /** How much of GitHub's step summary is already used. */
  readonly summaryBytes: number;
}

export interface Printout {
  readonly stdout: string;
  /** Markdown for GitHub's step summary. */
  readonly summary?: string;
}

type Result = Allocation | Measurement | Trend | Audit;

export async function present(
  result: Result,
  format: Format,
  display: Display,
  diagnostics: readonly Diagnostic[],
): Promise<Printout> {
  if (format === 'json') return { stdout: json(result) };
  if (format === 'tsv' && result.format === 'cohort/allocation') return { stdout: tsv(result.assignments) };
  if (format === 'junit' && result.format === 'cohort/measurement') return { stdout: junit(result) };
  const kind = result.format.slice('cohort/'.length) as keyof typeof FORMATS;
  if (format === 'tsv' || format === 'junit')
    refuse(finding('format_not_offered', format, `this ${kind}`, FORMATS[kind]));
  return draw((rows, isPage) => viewOf(result, rows, isPage), format, display, diagnostics);
}

function viewOf(result: Result, rows: number, isPage: boolean): View {
  switch (result.format) {
    case 'cohort/allocation':
      return allocationView(result, { maxAgents: rows, pools: isPage });
    case 'cohort/measurement':
      return measurementView(result);
    case 'cohort/trend':
      return trendView(result, { maxRounds: rows, bars: !isPage });
    case 'cohort/audit':
      return auditView(result);
  }
}

export async function draw(
  view: (rows: number, isPage: boolean) => View,
  format: Format,
  display: Display,
  diagnostics: readonly Diagnostic[],
): Promise<Printout> {
  if (format === 'html') {
    const { page, MAX_ROWS } = await import('../render/html/page.js');
    return { stdout: page(view(MAX_ROWS, true)) };
  }
  if (format === 'markdown') return { stdout: markdown(view(MARKDOWN_ROWS, false)) };
  const brief = view(TERMINAL_ROWS, false);
  const table = terminal(brief, display);
  if (format !== 'github') return { stdout: table };
  const room = MAX_SUMMARY_BYTES - display.summaryBytes - 2;
  const summary = markdown(view(MARKDOWN_ROWS, false), room);
  return {
    stdout: table + annotations(brief, diagnostics),
    summary: Buffer.byteLength(summary) <= room ? `\n${summary}` : '',
  };
}
