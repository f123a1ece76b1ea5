// A round may give each agent a part of the code. The parts are then an axis, which takes the place of the ideas.
import { keyOf } from '../base/spelling.js';
import { count, series } from '../base/words.js';
import type { Part } from '../formats.js';
import type { Agenda, Axis } from './agenda.js';
import { withCandidates, type Pool } from './pool.js';

/** A part's label on that axis. The number keeps apart agents whose names would be one label. */
export const labelOfPart = ({ agent }: Part, position: number): string => `part ${position + 1} (${agent})`;

export const partOf = ({ parts }: Agenda, agent: string | undefined): Part | undefined =>
  parts?.find((part) => part.agent === agent);

export const isInPart = (path: string, paths: readonly string[]): boolean =>
  paths.some((own) => own === path || (own.endsWith('/') && path.startsWith(own)));

/** Limits that were stated for the ideas hold for the parts, so that a split turns no gate off. */
export function withParts(agenda: Agenda, parts: readonly Part[] | undefined): Agenda {
  if (!parts) return agenda;
  const position = agenda.axes.findIndex(({ from }) => from !== 'labels');
  const replaced = agenda.axes[position];
  const labels = parts.map(labelOfPart);
  const isTaken = (name: string): boolean => agenda.axes.some((axis) => keyOf(axis.name) === keyOf(name));
  const axis: Axis = {
    name: isTaken('part') ? 'part of the split' : 'part',
    from: 'parts',
    categories: new Set(labels),
    declared: new Map(labels.map((label) => [label, label])),
    description: null,
    descriptions: new Map(),
    cap: 1,
    caps: new Map(),
    paths: new Map(),
    weight: replaced?.weight ?? 0,
    steering: true,
    gated: replaced?.gated ?? true,
    limits: replaced?.limits ?? agenda.limits,
  };
  return {
    ...agenda,
    parts,
    addsUp: true,
    twinThreshold: null,
    roster: new Map(parts.map(({ agent }) => [agent, []])),
    axes: replaced ? agenda.axes.with(position, axis) : [...agenda.axes, axis],
  };
}

/** Every candidate of an agent is for that agent's part. */
export function withPartLabels({ axes, parts }: Agenda, pools: readonly Pool[]): readonly Pool[] {
  if (!parts) return pools;
  const position = axes.findIndex(({ from }) => from === 'parts');
  const labels = new Map(parts.map((part, at) => [part.agent, labelOfPart(part, at)]));
  return withCandidates(pools, (candidate, agent) => ({
    ...candidate,
    labels: candidate.labels.with(position, labels.get(agent) ?? null),
  }));
}

export function describePart({ paths, files, lines }: Part): string {
  const where = paths.length > 3 ? `${paths[0]} to ${paths.at(-1)}` : series(paths);
  return `${where} (${count(files, 'file')}, ${count(lines, 'line')})`;
}
