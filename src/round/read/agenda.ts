import schema from '../../../schemas/agenda.schema.json' with { type: 'json' };
import reportSchema from '../../../schemas/report.schema.json' with { type: 'json' };
import { keyOf, nearest } from '../../base/spelling.js';
import type { AgendaFile } from '../../formats.js';
import { validate } from '../../generated/validate-agenda.js';
import { conform, type Conformed } from '../../parse/conform.js';
import { Field } from '../../parse/field.js';
import {
  axesOf,
  DEFAULT_THRESHOLD,
  DEFAULT_TRIES,
  hasCap,
  statedLimits,
  type Agenda,
  type Commands,
  type Fields,
  type Target,
} from '../agenda.js';
import { isUnlisted, labelOf, type Label, type LabelRow } from '../labels.js';
import type { Metric } from '../metric.js';
import { TESTS } from '../tests.js';
import { aboutAgenda } from './agenda-messages.js';
import { readAmount, shareIn } from './amounts.js';
import { axisNamed, categoryOn, readAxes, type DraftAxis } from './axes.js';

/** Reports every fault on the field. The result counts only where none of them is an error. */
export function readAgenda(root: Field, { isStored = false } = {}): Agenda | null {
  const conformed = conform<AgendaFile>(root, schema, validate);
  if (conformed && !isStored) reportAgentsAlike(conformed);
  return conformed && agendaFrom(conformed);
}

/** Names become files and branches, and many file systems ignore letter case. A stored result opens all the same. */
function reportAgentsAlike({ file: { agents = [] }, at }: Conformed): void {
  const firstOf = new Map<string, string>();
  for (const [index, agent] of (Array.isArray(agents) ? agents : Object.keys(agents)).entries()) {
    const key = agent.normalize().toLowerCase();
    const first = firstOf.get(key);
    if (first === undefined) firstOf.set(key, agent);
    else if (Array.isArray(agents))
      at('agents', index).report(aboutAgenda.named_twice('agent', agent, first));
    else at('agents', agent).reportKey(aboutAgenda.named_twice('agent', agent, first));
  }
}

/** An agenda of our own making, which the compiler has checked. */
export const agendaOf = (file: AgendaFile): Agenda => agendaFrom({ file, at: () => Field.of(file) });

function agendaFrom(conformed: Conformed): Agenda {
  const { file, at } = conformed;
  const axes = readAxes(conformed);
  const targets = readTargets(conformed, axes);
  const targeted = new Set(targets.flatMap(axesOf));
  const twinThreshold =
    (typeof file.twins === 'object' ? file.twins.threshold : undefined) ?? DEFAULT_THRESHOLD;
  return {
    round: file.round == null ? null : String(file.round),
    task: file.task?.trim() || null,
    enabled: file.enabled ?? true,
    requiresRound: file.require?.includes('round') ?? false,
    requiresReview: file.require?.includes('review') ?? false,
    requiresVariety: file.require?.includes('variety') ?? false,
    roster: readRoster(conformed, axes),
    axes: axes.map((axis, index) => ({
      ...axis,
      steering: axis.weight !== 0 || hasCap(axis) || targeted.has(index),
    })),
    combinationCap: readAmount(file.combination_cap, at('combination_cap')),
    targets,
    ...readScale(conformed),
    maxLoss: file.quality?.max_loss === undefined ? { spanOver: 2 } : file.quality.max_loss,
    bonus: file.diversity_bonus ?? { spanOver: 5 },
    limits: statedLimits(Object.fromEntries(TESTS.map((test) => [test, file.gates?.[test]]))),
    maxMissing: readAmount(file.gates?.max_missing, at('gates', 'max_missing')),
    unbuilt: file.unbuilt ?? null,
    built: file.built ?? null,
    fields: readFields(file.fields),
    avoid: file.avoid ?? [],
    reopen: file.reopen ?? [],
    metric: readMetric(conformed),
    commands: readCommands(conformed),
    protect: [file.protect ?? []].flat(),
    addsUp: readAddsUp(conformed),
    split: [file.split ?? []].flat(),
    parts: null,
    combines: file.combine ?? true,
    tries: file.history?.tries ?? DEFAULT_TRIES,
    ignoredChanges: [file.changes?.ignore ?? []].flat(),
    threshold: Object.values(file.axes).find((entry) => entry?.threshold)?.threshold ?? twinThreshold,
    twinThreshold: file.twins === false ? null : twinThreshold,
    written: file,
  };
}

function readFields({ candidates, id, title, summary, quality }: AgendaFile['fields'] = {}): Fields {
  const paths = (written: string | string[] = []): string[] => [written].flat();
  return {
    candidates: paths(candidates),
    id: paths(id),
    title: paths(title),
    summary: paths(summary),
    quality: paths(quality),
  };
}

function readMetric({ file: { metric }, at }: Conformed): Metric | null {
  if (!metric) return null;
  const { key, better, noise = 0, runs = DEFAULT_RUNS } = metric;
  if (Object.keys(reportSchema.properties).some((name) => keyOf(name) === keyOf(key)))
    at('metric', 'key').report(aboutAgenda.metric_key_taken(key));
  return {
    key: key.trim(),
    better,
    noise: typeof noise === 'number' ? { amount: noise } : { share: shareIn(noise) },
    runs,
  };
}

const DEFAULT_RUNS = 5;
const DEFAULT_COMMAND_SECONDS = 600;

function readCommands({ file: { commands = {}, metric, protect }, at }: Conformed): Commands {
  const { setup = null, test = null, benchmark = null, time_limit = DEFAULT_COMMAND_SECONDS } = commands;
  if (benchmark !== null && !metric) at('commands', 'benchmark').report(aboutAgenda.benchmark_needs_metric());
  if (benchmark !== null && protect === undefined)
    at('commands', 'benchmark').report(aboutAgenda.benchmark_needs_protect());
  return { setup, test, benchmark, timeLimit: time_limit };
}

function readAddsUp({ file: { works, split, commands }, at }: Conformed): boolean {
  if (works === 'compete' && split !== undefined) at('works').report(aboutAgenda.parts_do_not_compete());
  return works ? works === 'add_up' : (split ?? commands?.benchmark) !== undefined;
}

function readScale({ file, at }: Conformed): Pick<Agenda, 'scale' | 'minQuality'> {
  const [low, high] = file.quality?.scale ?? [];
  const minQuality = file.quality?.min ?? null;
  if (low === undefined || high === undefined) return { scale: null, minQuality };
  if (low >= high) at('quality', 'scale').report(aboutAgenda.bad_scale());
  else if (minQuality !== null && minQuality > high)
    at('quality', 'min').report(aboutAgenda.min_off_scale(minQuality, high));
  return { scale: [low, high], minQuality };
}

function readTargets({ file, at }: Conformed, axes: readonly DraftAxis[]): Target[] {
  const names = new Set<string>();
  return (file.targets ?? []).flatMap(({ name: written, min, match, distinct }, index): Target[] => {
    const name = written ?? `target ${index + 1}`;
    if (names.has(name)) at('targets', index, 'name').report(aboutAgenda.named_twice('target', name, name));
    names.add(name);
    if ((match === undefined) === (distinct === undefined))
      at('targets', index).report(aboutAgenda.target_kind());
    if (distinct !== undefined) {
      const axis = axisNamed(axes, distinct, at('targets', index, 'distinct'));
      return axis === null ? [] : [{ name, min, distinct: axis }];
    }
    const conditions = Object.entries(match ?? {}).flatMap(([axisName, values]) => {
      const path = ['targets', index, 'match', axisName];
      const axis = axisNamed(axes, axisName, at(...path));
      if (axis === null) return [];
      if (axes[axis]!.from === 'text')
        at(...path).report(aboutAgenda.not_for_ideas('a "match" target', axisName));
      const fieldOf = (position: number): Field =>
        Array.isArray(values) ? at(...path, position) : at(...path);
      return {
        axis,
        categories: [values]
          .flat()
          .map((value, position) => categoryOn(axes[axis]!, value, fieldOf(position))),
      };
    });
    return [{ name, min, match: conditions }];
  });
}

function readRoster({ file: { agents }, at }: Conformed, axes: readonly DraftAxis[]): Agenda['roster'] {
  if (agents === undefined) return null;
  const roster = new Map<string, LabelRow>();
  const unknown: readonly Label[] = axes.map(() => null);
  if (Array.isArray(agents)) for (const agent of agents) roster.set(agent, unknown);
  else {
    for (const [agent, entry] of Object.entries(agents)) {
      const row = [...unknown];
      if (agent === '') at('agents', agent).reportKey(aboutAgenda.blank_name('agent'));
      for (const [name, written] of Object.entries(entry?.planned ?? {})) {
        const field = at('agents', agent, 'planned', name);
        const index = axisNamed(axes, name, field);
        if (index !== null && written !== null) row[index] = plannedLabel(axes[index]!, written, field);
      }
      roster.set(agent, row);
    }
  }
  if (roster.size === 0) at('agents').report(aboutAgenda.empty_roster());
  return roster;
}

/** A planned label declares nothing, or the plan could change how a report is read. */
function plannedLabel(axis: DraftAxis, written: string, field: Field): Label {
  if (axis.from === 'text') field.report(aboutAgenda.not_for_ideas('a planned label', axis.name));
  const label = labelOf(axis, written);
  if (label !== null && isUnlisted(axis, label)) {
    field.report(
      aboutAgenda.no_such_category(written, axis.name, nearest(written, axis.categories!), [
        ...axis.categories!,
      ]),
    );
  }
  return label;
}
