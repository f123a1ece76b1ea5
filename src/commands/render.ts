// Chooses the view and the format for a result.
import { allocationStory } from '../allocate/story.js';
import { sweepView } from '../allocate/sweep-view.js';
import { allocationView, tsv } from '../allocate/view.js';
import { triedView } from '../audit/tried/view.js';
import { auditTsv, auditView } from '../audit/view.js';
import { refuse } from '../base/diagnostics.js';
import type { Allocation, Audit, Diagnostic, Measurement, Next, Sweep, Trend, Tried } from '../formats.js';
import { ideasFile } from '../ideas/view.js';
import { junit } from '../measure/junit.js';
import { measurementFacts, measurementStory } from '../measure/story.js';
import { trendView } from '../measure/trend/view.js';
import { measurementView } from '../measure/view.js';
import { nextView, tasksTsv } from '../next/view.js';
import type { SuggestedCommand, View } from '../output/blocks.js';
import { json } from '../output/data.js';
import { annotations, MAX_SUMMARY_BYTES } from '../output/github.js';
import { markdown, MARKDOWN_ROWS } from '../output/markdown.js';
import { TERMINAL_ROWS } from '../output/terminal-table.js';
import { terminal, type Screen } from '../output/terminal.js';
import { assignmentOf, noSuchAgent } from '../round/read/plan.js';
import type { Loaded } from '../round/read/stored.js';
import { aboutCommands } from './messages.js';

interface Results {
  allocation: Allocation;
  measurement: Measurement;
  trend: Trend;
  audit: Audit;
  sweep: Sweep;
  tried: Tried;
  next: Next;
}

export type Result = Results[keyof Results];

const DRAWN = ['table', 'json', 'markdown', 'github', 'html'] as const;
const WRITTEN = ['tsv', 'junit', 'ideas'] as const;
export const ALL_FORMATS = [...DRAWN, ...WRITTEN];
export type Format = (typeof ALL_FORMATS)[number];

type Pages = typeof import('./pages.js');

export interface Display extends Screen {
  /** This many bytes of GitHub's step summary are already used. */
  readonly summaryBytes: number;
}

export interface Printout {
  readonly stdout: string;
  /** This Markdown goes to GitHub's step summary. */
  readonly summary?: string;
}

export interface RenderRequest {
  readonly format: Format;
  readonly display: Display;
  readonly diagnostics: readonly Diagnostic[];
  readonly commands?: readonly SuggestedCommand[];
  readonly hidesNextSteps?: boolean | undefined;
  /** The end of a round names this command in place of its tables on variety. A page has them all the same. */
  readonly tablesCommand?: string | undefined;
  /** The code for pages is passed in, so that a command loads the charts only for html. */
  readonly pages?: Pages | undefined;
}

interface Renderer<Shown> {
  /** The table, Markdown and the page are all drawn from this view. */
  readonly view: (result: Shown, rows: number, pages?: Pages, tablesCommand?: string) => View;
  /** These formats are written straight from the result. */
  readonly writers?: Partial<Record<Format, (result: Shown) => string>>;
}

export const RENDERERS: { readonly [Kind in keyof Results]: Renderer<Results[Kind]> } = {
  allocation: {
    view: (result, rows, pages) => allocationView(result, rows, pages?.poolCards),
    writers: { tsv: ({ assignments }) => tsv(assignments) },
  },
  measurement: {
    view: (result, _, pages) => measurementView(result, pages?.axisCharts),
    writers: { junit, ideas: ideasFile },
  },
  trend: { view: (result, rows, pages) => trendView(result, rows, pages?.trendCharts) },
  audit: {
    view: (result, _, pages) => auditView(result, pages?.ideasChart),
    writers: { tsv: auditTsv, ideas: ideasFile },
  },
  sweep: { view: (result, _, pages) => sweepView(result, pages?.sweepChart) },
  tried: { view: triedView },
  next: {
    view: (result, rows, pages, tablesCommand) =>
      nextView(result, rows, pages?.axisCharts, pages ? undefined : tablesCommand),
    writers: { tsv: tasksTsv },
  },
};

export const isDrawn = (format: Format): boolean =>
  format !== 'json' && DRAWN.some((drawn) => drawn === format);

export const formatsOf = (kind: keyof Results): Format[] => [
  ...DRAWN,
  ...WRITTEN.filter((format) => RENDERERS[kind].writers?.[format]),
];

export function renderResult(result: Result, request: RenderRequest): Printout {
  const { format } = request;
  const kind = result.format.slice('cohort/'.length) as keyof Results;
  const { view, writers } = RENDERERS[kind] as Renderer<Result>;
  const write = format === 'json' ? json : writers?.[format];
  if (!formatsOf(kind).includes(format))
    refuse(aboutCommands.format_not_offered(format, `this ${kind}`, formatsOf(kind)));
  if (write) return { stdout: write(result) };
  return draw((rows, pages) => {
    const drawn = {
      ...view(result, rows, pages, request.tablesCommand),
      ...(request.hidesNextSteps && { next: [] }),
    };
    return { ...drawn, commands: [...(drawn.commands ?? []), ...(request.commands ?? [])] };
  }, request);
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

/** Renders one agent's part in a result. */
export function renderStory(
  loaded: Loaded<'allocation' | 'measurement'>,
  agent: string,
  request: RenderRequest,
): Printout {
  const { format } = request;
  if (format === 'junit' || format === 'ideas' || (format === 'tsv' && loaded.kind === 'measurement'))
    refuse(aboutCommands.format_not_offered(format, "one agent's story", DRAWN));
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
  return format === 'json'
    ? { stdout: json(measurementFacts(measurement, agent)) }
    : draw(() => measurementStory(measurement, agent), request);
}
