import { finding } from '../messages/diagnostics.js';
import { json, tsv } from '../render/data.js';
import { allocationStory, measurementStory } from '../render/views/story.js';
import { assignmentOf, noSuchAgent, type Loaded } from '../uses/given.js';
import { refuse } from '../uses/input-error.js';
import { EXIT } from './exit-codes.js';
import { FORMATS, type Format } from './formats.js';
import { load } from './inputs.js';
import type { Outcome } from './outputs.js';
import { draw, present, type Display, type Printout } from './present.js';

export interface ShowFlags {
  readonly agent?: string;
  readonly format?: Format;
}

export async function runShow(
  path: string,
  { agent, format = 'table' }: ShowFlags,
  display: Display,
): Promise<Outcome> {
  const loaded = load(path, ['allocation', 'measurement']);
  if (agent !== undefined)
    return { ...(await story(loaded, agent, format, display)), diagnostics: [], exitCode: EXIT.done };
  const result = loaded.kind === 'allocation' ? loaded.allocation : loaded.measurement;
  return {
    ...(await present(result, format, display, result.diagnostics)),
    diagnostics: result.diagnostics,
    exitCode: EXIT.done,
  };
}

async function story(
  loaded: Loaded<'allocation' | 'measurement'>,
  agent: string,
  format: Format,
  display: Display,
): Promise<Printout> {
  if (format === 'junit' || (format === 'tsv' && loaded.kind === 'measurement'))
    refuse(finding('format_not_offered', format, "one agent's story", FORMATS.trend));
  if (loaded.kind === 'allocation') {
    const { allocation, agenda } = loaded;
    const assignment = assignmentOf(allocation, agent);
    if (format === 'json' || format === 'tsv')
      return { stdout: format === 'json' ? json(assignment) : tsv([assignment]) };
    return draw(() => allocationStory(allocation, agenda, assignment), format, display, []);
  }

  const { measurement } = loaded;
  const agents = measurement.axes[0]?.labels.map((entry) => entry.agent) ?? [];
  if (!agents.includes(agent)) noSuchAgent(agent, agents);
  if (format !== 'json') return draw(() => measurementStory(measurement, agent), format, display, []);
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
