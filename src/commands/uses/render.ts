// Chooses the view and the format for a result.
import { allocationStory } from '../../allocate/story.js';
import { sweepView } from '../../allocate/sweep-view.js';
import { allocationView, tsv } from '../../allocate/view.js';
import { triedView } from '../../audit/tried-view.js';
import { auditTsv, auditView } from '../../audit/view.js';
import { refuse } from '../../base/diagnostics.js';
import type { Diagnostic } from '../../formats.js';
import { ideasFile } from '../../ideas/file/write.js';
import { junit } from '../../measure/junit.js';
import { measurementStory } from '../../measure/story.js';
import { trendView } from '../../measure/trend/view.js';
import { measurementView } from '../../measure/view.js';
import type { View } from '../../output/blocks.js';
import { json } from '../../output/data.js';
import { annotations, MAX_SUMMARY_BYTES } from '../../output/github.js';
import { markdown, MARKDOWN_ROWS } from '../../output/markdown.js';
import { TERMINAL_ROWS } from '../../output/terminal-table.js';
import { terminal, type Screen } from '../../output/terminal.js';
import { assignmentOf, noSuchAgent } from '../../round/read/plan.js';
import type { Loaded } from '../../round/read/stored.js';
import { aboutCommands } from '../messages.js';
import { FORMATS, type Format, type Result } from './formats.js';

type Pages = typeof import('../pages.js');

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
  readonly pages?: Pages | undefined;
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
    refuse(aboutCommands.format_not_offered(format, `this ${kind}`, FORMATS[kind]));
  return draw((rows, pages) => viewOf(result, rows, pages), request);
}

function viewOf(result: Result, rows: number, pages?: Pages): View {
  switch (result.format) {
    case 'cohort/allocation':
      return allocationView(result, rows, pages?.poolCards);
    case 'cohort/measurement':
      return measurementView(result, pages?.axisCharts);
    case 'cohort/trend':
      return trendView(result, rows, pages?.trendCharts);
    case 'cohort/sweep':
      return sweepView(result, pages?.sweepChart);
    case 'cohort/audit':
      return auditView(result, pages?.ideasChart);
    case 'cohort/tried':
      return triedView(result);
  }
}

function draw(
  view: (rows: number, pages?: Pages) => View,
  { format, display, diagnostics, pages }: RenderRequest,
): Printout {
  if (format === 'html') return { stdout: pages!.page(view(pages!.PAGE_ROWS, pages)) };
  if (format === 'markdown') return { stdout: markdown(view(MARKDOWN_ROWS)) };
  const brief = view(TERMINAL_ROWS);
  const table = terminal(brief, display);
  if (format !== 'github') return { stdout: table };
  const room = MAX_SUMMARY_BYTES - display.summaryBytes - 2;
  const summary = markdown(view(MARKDOWN_ROWS), room);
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
    refuse(aboutCommands.format_not_offered(format, "one agent's story", FORMATS.trend));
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
