// Chooses the view and the format for a result.
import { finding } from '../messages/diagnostics.js';
import { refuse } from '../messages/input-error.js';
import type { Diagnostic } from '../model/formats.js';
import type { View } from '../render/blocks.js';
import { auditTsv, json, tsv } from '../render/data.js';
import { annotations, MAX_SUMMARY_BYTES } from '../render/github.js';
import { ideasFile } from '../render/ideas-file.js';
import { junit } from '../render/junit.js';
import { markdown, MAX_ROWS as MARKDOWN_ROWS } from '../render/markdown.js';
import { terminal, type Screen } from '../render/terminal.js';
import { MAX_ROWS as TERMINAL_ROWS } from '../render/terminal-table.js';
import { allocationView } from '../render/views/allocation.js';
import { auditView } from '../render/views/audit.js';
import { measurementView } from '../render/views/measurement.js';
import { allocationStory, measurementStory } from '../render/views/story.js';
import { sweepView } from '../render/views/sweep.js';
import { trendView } from '../render/views/trend.js';
import { triedView } from '../render/views/tried.js';
import { FORMATS, type Format, type Result } from './formats.js';
import { assignmentOf, noSuchAgent, type Loaded } from './given.js';

export interface Display extends Screen {
  /** How much of GitHub's step summary is already used. */
  readonly summaryBytes: number;
}

export interface Printout {
  readonly stdout: string;
  /** Markdown for GitHub's step summary. */
  readonly summary?: string;
}

export interface RenderRequest {
  readonly format: Format;
  readonly display: Display;
  readonly diagnostics: readonly Diagnostic[];
  /** For html. It is passed in, so that the command loads the charts only for a page. */
  readonly pages?: { readonly page: (view: View) => string; readonly MAX_ROWS: number } | undefined;
}

export function rendered(result: Result, request: RenderRequest): Printout {
  const { format } = request;
  if (format === 'json') return { stdout: json(result) };
  if (format === 'tsv' && result.format === 'cohort/allocation') return { stdout: tsv(result.assignments) };
  if (format === 'tsv' && result.format === 'cohort/audit') return { stdout: auditTsv(result) };
  if (format === 'junit' && result.format === 'cohort/measurement') return { stdout: junit(result) };
  if (format === 'ideas' && (result.format === 'cohort/audit' || result.format === 'cohort/measurement'))
    return { stdout: ideasFile(result) };
  const kind = result.format.slice('cohort/'.length) as keyof typeof FORMATS;
  if (format === 'tsv' || format === 'junit' || format === 'ideas')
    refuse(finding('format_not_offered', format, `this ${kind}`, FORMATS[kind]));
  return draw((rows, isPage) => viewOf(result, rows, isPage), request);
}

function viewOf(result: Result, rows: number, isPage: boolean): View {
  switch (result.format) {
    case 'cohort/allocation':
      return allocationView(result, { maxAgents: rows, pools: isPage });
    case 'cohort/measurement':
      return measurementView(result);
    case 'cohort/trend':
      return trendView(result, { maxRounds: rows, bars: !isPage });
    case 'cohort/sweep':
      return sweepView(result);
    case 'cohort/audit':
      return auditView(result);
    case 'cohort/tried':
      return triedView(result);
  }
}

function draw(
  view: (rows: number, isPage: boolean) => View,
  { format, display, diagnostics, pages }: RenderRequest,
): Printout {
  if (format === 'html') return { stdout: pages!.page(view(pages!.MAX_ROWS, true)) };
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

/** One agent's part in a result. */
export function renderedStory(
  loaded: Loaded<'allocation' | 'measurement'>,
  agent: string,
  request: RenderRequest,
): Printout {
  const { format } = request;
  if (format === 'junit' || format === 'ideas' || (format === 'tsv' && loaded.kind === 'measurement'))
    refuse(finding('format_not_offered', format, "one agent's story", FORMATS.trend));
  if (loaded.kind === 'allocation') {
    const { allocation, agenda } = loaded;
    const assignment = assignmentOf(allocation, agent);
    if (format === 'json' || format === 'tsv')
      return { stdout: format === 'json' ? json(assignment) : tsv([assignment]) };
    return draw(() => allocationStory(allocation, agenda, assignment), request);
  }

  const { measurement } = loaded;
  const agents = measurement.axes[0]?.labels.map((entry) => entry.agent) ?? [];
  if (!agents.includes(agent)) noSuchAgent(agent, agents);
  if (format !== 'json') return draw(() => measurementStory(measurement, agent), request);
  const axes = measurement.axes.map(({ axis, labels }) => {
    const { planned = null, actual = null } = labels.find((entry) => entry.agent === agent) ?? {};
    return { axis, planned, actual };
  });
  return {
    stdout: json({
      agent,
      missing: measurement.missing_reports.find((entry) => entry.agent === agent)?.reason ?? null,
      axes,
      ...(measurement.changes && {
        changes: measurement.changes.find((entry) => entry.agent === agent) ?? null,
      }),
    }),
  };
}
