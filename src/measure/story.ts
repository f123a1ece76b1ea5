// One agent's part in a measurement.
import { count, series, UNKNOWN } from '../base/words.js';
import { LEFT_OUT } from '../changes/messages.js';
import type { AgentChanges, Measurement } from '../formats.js';
import { ideaBlocks } from '../ideas/view.js';
import { figureColumn, titled, type Block, type View } from '../output/blocks.js';
import { ABSENCES, disputeLine } from './details.js';

export function measurementStory(measurement: Measurement, agent: string): View {
  const absence = measurement.missing_reports.find((missing) => missing.agent === agent);
  const isAbout = (entry: { agent: string }): boolean => entry.agent === agent;
  const drifted = measurement.axes.filter(({ drift }) => drift.some(isAbout)).map(({ axis }) => axis);
  const rows = measurement.axes.map(({ axis, labels, missing }) => {
    const { planned = null, actual = null } = labels.find(isAbout) ?? {};
    const why = missing.find(isAbout);
    return [
      axis,
      planned ?? UNKNOWN,
      actual ?? UNKNOWN,
      why ? ABSENCES[why.reason] : planned === null ? '' : drifted.includes(axis) ? 'drifted' : 'as planned',
    ];
  });
  return {
    title: `${titled('Measurement', measurement.round)}: ${agent}`,
    verdict: `${agent}: ${drifted.length > 0 ? `drifted on ${series(drifted)}` : absence ? ABSENCES[absence.reason] : 'no drift is known'}.`,
    tone: absence || drifted.length > 0 ? 'warn' : 'good',
    advice: measurement.axes.flatMap(({ axis, disputed }) =>
      disputed.filter(isAbout).map((dispute) => disputeLine(axis, dispute)),
    ),
    next: [],
    blocks: [
      { kind: 'table', columns: ['axis', 'planned', 'actual', 'result'].map((title) => ({ title })), rows },
      ...changeBlocks(measurement.changes?.find(isAbout)),
      ...ideaBlocks(measurement, agent),
    ],
    annotations: [],
  };
}

function changeBlocks(changes: AgentChanges | undefined): Block[] {
  if (!changes) return [];
  const { files, lines, counted, left_out } = changes;
  const rows = [
    ...counted.map((file) => [file.path, String(file.lines), 'counted']),
    ...left_out.map((file) => [file.path, String(file.lines), `left out: ${LEFT_OUT[file.reason]}`]),
  ];
  const columns = [{ title: 'file' }, figureColumn('lines'), { title: 'as work', kind: 'prose' }] as const;
  return [
    { kind: 'heading', text: `Changes: ${count(lines, 'line')} in ${count(files, 'file')} counted` },
    ...(rows.length > 0 ? [{ kind: 'table', columns, rows } as const] : []),
  ];
}

/** The same for a program. */
export function measurementFacts({ axes, missing_reports, changes }: Measurement, agent: string): object {
  const isAbout = (entry: { agent: string }): boolean => entry.agent === agent;
  return {
    agent,
    missing: missing_reports.find(isAbout)?.reason ?? null,
    axes: axes.map(({ axis, labels }) => {
      const { planned = null, actual = null } = labels.find(isAbout) ?? {};
      return { axis, planned, actual };
    }),
    ...(changes && { changes: changes.find(isAbout) ?? null }),
  };
}
