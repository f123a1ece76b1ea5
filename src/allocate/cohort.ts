// Who takes part, what each would build if left alone, and what each may be given instead.
import { bestBy } from '../base/collections.js';
import { tidy } from '../base/ratio.js';
import { isCovered, type Agenda, type Quality } from '../round/agenda.js';
import { oneSpelling } from '../round/labels.js';
import { candidatesOf, flawOf, withCandidates, type Candidate, type Flaw, type Pool } from '../round/pool.js';
import { fixedBy, forbids, type Steer, type Steering } from './steering.js';

/** An agent that has a candidate to be given. */
export interface Agent {
  readonly agent: string;
  readonly candidates: readonly Candidate[];
  readonly own: Candidate;
  /** What it has before any search: its own choice, unless a person decided otherwise. */
  readonly start: Candidate;
  readonly steer: Steer | undefined;
}

export interface Cohort {
  readonly agenda: Agenda;
  /** N. It counts the agents that get nothing too. */
  readonly size: number;
  readonly pools: readonly Pool[];
  readonly agents: readonly Agent[];
  readonly steering: Steering;
  readonly span: number;
  readonly maxLoss: number | null;
  readonly bonus: number;
}

export function cohortOf(agenda: Agenda, received: readonly Pool[], steering: Steering): Cohort {
  const pools = respelled(agenda, received);
  const agents = pools.flatMap((pool): Agent[] => {
    if (pool.state !== 'read') return [];
    const { agent, candidates, choice } = pool;
    const steer = steering.get(agent);
    const own =
      steer?.kind === 'keep'
        ? candidates.find(({ id }) => id === choice)
        : ownChoice(agenda, candidates, choice);
    const start =
      steer?.kind === 'forbid'
        ? ownChoice(
            agenda,
            candidates.filter((candidate) => !forbids(steer, candidate)),
            choice,
          )
        : steer
          ? candidates.find(({ id }) => id === fixedBy(steer))
          : own;
    return start ? [{ agent, candidates, own: own ?? start, start, steer }] : [];
  });
  const span = agenda.scale
    ? tidy(agenda.scale[1] - agenda.scale[0])
    : spanOf(usableQualities(agenda, agents)) || 1;
  const resolved = (quality: Quality): number =>
    typeof quality === 'number' ? quality : tidy(span / quality.spanOver);
  return {
    agenda,
    size: pools.length,
    pools,
    agents,
    steering,
    span,
    maxLoss: agenda.maxLoss === null ? null : resolved(agenda.maxLoss),
    bonus: resolved(agenda.bonus),
  };
}

function ownChoice(
  agenda: Agenda,
  candidates: readonly Candidate[],
  choice: string | null,
): Candidate | undefined {
  const usable = candidates.filter((candidate) => flawOf(candidate, agenda) === null);
  const field = usable.length > 0 ? usable : candidates.filter((candidate) => !candidate.rejected);
  const chosen = field.find((candidate) => candidate.id === choice);
  const best = bestBy(field, (candidate) => candidate.quality ?? -Infinity);
  const bestWins = !agenda.enabled && usable.length > 0 && chosen?.quality !== best?.quality;
  return bestWins ? best : (chosen ?? best);
}

export function usableQualities(agenda: Agenda, agents: readonly Agent[]): number[] {
  const qualities: number[] = [];
  for (const { candidates } of agents)
    for (const candidate of candidates) if (!flawOf(candidate, agenda)) qualities.push(candidate.quality!);
  return qualities;
}

/** The width of the smallest interval that holds 0 and every quality. */
export function spanOf(qualities: readonly number[]): number {
  return tidy(qualities.reduce((a, b) => Math.max(a, b), 0) - qualities.reduce((a, b) => Math.min(a, b), 0));
}

/** A better candidate than the own choice loses nothing, and earns nothing. */
export function lossOf(own: Candidate, candidate: Candidate): number {
  return Math.max(0, (own.quality ?? 0) - (candidate.quality ?? 0));
}

/** Rule 1: what keeps an agent from being given a candidate, or null where nothing does. */
export function barrier(
  { agenda, maxLoss, span }: Cohort,
  member: Agent,
  candidate: Candidate,
): Flaw | 'unknown_label' | 'max_loss' | 'pinned' | 'forbidden' | null {
  if (candidate === member.start) return null;
  if (fixedBy(member.steer) !== undefined) return 'pinned';
  if (forbids(member.steer, candidate)) return 'forbidden';
  const flaw = flawOf(candidate, agenda);
  if (flaw) return flaw;
  if (agenda.axes.some((axis, index) => axis.steering && candidate.labels[index] === null))
    return 'unknown_label';
  // 8.3 − 6.3 is a hair over 2 in floats, and must count as 2.
  return maxLoss !== null && lossOf(member.start, candidate) > maxLoss + span * 1e-11 ? 'max_loss' : null;
}

/** The capped axes on which a candidate's label is unknown. With any, it is unplaced. */
export function unplacedOn(agenda: Agenda, { labels }: Candidate): string[] {
  if (!labels.includes(null)) return [];
  return agenda.axes
    .filter((axis, index) => labels[index] === null && isCovered(agenda, axis))
    .map((axis) => axis.name);
}

/** On an axis with no list, agents spell one category in several ways. */
function respelled({ axes }: Agenda, pools: readonly Pool[]): readonly Pool[] {
  if (axes.every((axis) => axis.categories)) return pools;
  const all = pools.flatMap(candidatesOf);
  const spell = axes.map((_, index) => oneSpelling(all.map((candidate) => candidate.labels[index] ?? null)));
  return withCandidates(pools, (candidate) => ({
    ...candidate,
    labels: candidate.labels.map((label, index) => spell[index]!(label)),
  }));
}
