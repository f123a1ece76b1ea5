// What can be said about an allocation as a whole.
import { errors, notes, warnings } from '../base/diagnostics.js';
import { count, didYouMean, figure, index, quote, series, type Sentences } from '../base/words.js';

/** Why HiGHS, which large cohorts need, could not be run. */
export const solverFaults = {
  memory: () =>
    'the solver for large cohorts could not reserve its memory, as under ulimit -v. Lift that limit, or set NODE_OPTIONS=--disable-wasm-trap-handler',
  missing: () =>
    'the solver for large cohorts could not be found. In a bundled application, mark "cohort-allocator" as external',
} satisfies Sentences;

export const aboutAllocation = {
  ...notes({
    span_outlier: (agent: string, id: string, quality: number, span: number) =>
      `The quality ${figure(quality)} of ${agent}'s candidate ${quote(id)} is far from the rest, and makes the span ${figure(span)}, which sets the default max_loss and diversity_bonus. Declare quality.scale in the agenda.`,
    sweep_thinned: (last: number, shown: number) =>
      `The cap binds up to ${last}, so only ${shown} caps were tried. Try another with allocate --cap.`,
    kept_other_round: (kept: string, round: string) =>
      `The kept file is of round ${quote(kept)}, so round ${quote(round)} starts afresh.`,
    partial_history: (listed: number, closed: number) =>
      `The kept file lists only ${listed} of its ${closed} closed ideas, so the others close nothing in this run. Give --history to apply them all.`,
  }),
  ...warnings({
    too_few_seats: (where: string, seats: number, agents: number) =>
      `The caps on ${where} leave ${count(seats, 'seat')} for ${agents} agents, so they cannot all be met. Raise a cap or list more categories.`,
    plan_concentrated: (axis: string, hhi: number, limit: number) =>
      `The plan is already concentrated on ${quote(axis)}: HHI ${index(hhi, 3)} is over the limit of ${index(limit, 3)}. Ask for more varied pools, or tighten the caps.`,
    solver_failed: (detail: string) => `The solver failed, so every agent keeps its own choice: ${detail}.`,
    verification_failed: (detail: string) =>
      `The solver's answer failed its check, so every agent keeps its own choice: ${detail}.`,
    pinned_flaw: (agent: string, id: string, flaw: string) =>
      `${quote(agent)} is pinned to ${quote(id)}, though ${flaw}.`,
    not_proven: (why: string) => `This is the best allocation found, and is not proven optimal: ${why}.`,
  }),
  ...errors({
    no_pools: () => 'There is no pool file here. A pool ends in .json, .jsonl, .yaml, .yml or .md.',
    no_such_candidate: (agent: string, id: string, meant: string | null, ids: readonly string[]) =>
      `${quote(agent)} has no candidate ${quote(id)}.${didYouMean(meant)} ${ids.length > 0 ? `It has ${series(ids)}.` : 'It has no pool that could be read.'}`,
    pins_disagree: (agent: string, id: string) =>
      `${quote(agent)} is pinned to ${quote(id)}, against another --pin or --forbid. Drop one.`,
    keeps_other_round: (kept: string, round: string) =>
      `These are the seats of round ${quote(kept)}, and round ${quote(round)} would replace them. Name its own file with -o.`,
    keeps_a_stream: () =>
      'The new seats cannot be written back to this, since it is no file. Name one with -o.',
    steers_kept: (agent: string) => `${quote(agent)} keeps its assignment. To steer it, add it to --only.`,
  }),
};
