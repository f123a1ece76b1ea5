// How many of a log's experiments were the same one.
import { tally } from '../base/collections.js';
import { toDiagnostic } from '../base/diagnostics.js';
import { clip } from '../base/words.js';
import type { Audit, Branch } from '../formats.js';
import {
  idOf,
  isBaselineRun,
  isDecided,
  isFromGit,
  metricValueOf,
  type Experiment,
  type Log,
} from '../history/experiment.js';
import {
  areApart,
  conflictsAmong,
  groupIdeas,
  patchNameOf,
  STORED_TEXT,
  unsurePairs,
  type IdeaIndex,
  type Work,
} from '../ideas/index.js';
import { bestFirst, type Better } from '../round/metric.js';
import { repeatsIn } from './repeats.js';
import { roundsOf } from './rounds.js';
import { statesOf } from './states.js';

/** Returns one work for each experiment. A baseline's text is dropped, since it tells of no idea. */
export const worksIn = (experiments: readonly Experiment[]): Work[] =>
  experiments.map((one) => (isBaselineRun(one) ? { text: '' } : one));

export function auditOf(
  { experiments, lost, branches: surveyed, ...log }: Log,
  ideaIndex: IdeaIndex,
  better?: Better,
): Audit {
  const grouping = groupIdeas(ideaIndex, worksIn(experiments));
  const { groups, groupOf, method, findings } = grouping;
  const states = surveyed && statesOf(ideaIndex, surveyed, experiments, grouping);
  const { repeats, resembles, retries } =
    states ?? repeatsIn(ideaIndex, experiments, grouping, log.rounds_from === 'branches');
  const pickedIds = states && new Set(states.branches.map(({ id }) => id));
  const isPicked = ({ id }: Experiment): boolean => pickedIds?.has(id) ?? true;
  const isPickedAt = (at: number): boolean => isPicked(experiments[at]!);
  const kindOf = (one: Experiment, first: Experiment): 'same_round' | 'earlier' =>
    one.round !== null && first.round === one.round ? 'same_round' : 'earlier';
  const totalsOf = (pairs: typeof repeats): Audit['repeats'] => {
    const kinds = tally([...pairs].map(([one, first]) => (isPicked(one) ? kindOf(one, first) : null)));
    return { earlier: kinds.get('earlier') ?? 0, same_round: kinds.get('same_round') ?? 0 };
  };
  const entries = experiments.map((one, at): Audit['experiments'][number] => {
    const { agent, round, text, outcome } = one;
    const [repeated, resembled, patch] = [repeats.get(one), resembles.get(one), patchNameOf(one)];
    return {
      id: idOf(one),
      agent,
      round,
      idea: groupOf[at]?.name ?? null,
      repeats: repeated ? idOf(repeated) : null,
      repeat: repeated ? kindOf(one, repeated) : null,
      resembles: resembled ? idOf(resembled) : null,
      outcome,
      text: clip(text, STORED_TEXT),
      ...(isFromGit(one) && one.date !== null && { date: one.date.slice(0, 10) }),
      ...(isFromGit(one) && one.lines !== null && { lines: one.lines }),
      ...(patch && { patch }),
    };
  });
  const { rounds, ...verdict } = roundsOf({ experiments, lost }, ideaIndex, grouping, isPicked);
  const idAt = (at: number): string => entries[at]!.id;
  const areRivals = (a: number, b: number): boolean =>
    (isPickedAt(a) || isPickedAt(b)) &&
    experiments[a]!.round !== null &&
    experiments[a]!.round === experiments[b]!.round &&
    areApart(grouping, a, b);

  return {
    format: 'cohort/audit',
    version: 1,
    ...verdict,
    ...log,
    ...(better && { better }),
    method,
    ...(states && { branches: states.branches }),
    experiments: entries.filter((_, at) => isPickedAt(at)),
    rounds,
    ideas: groups
      .map((group) => ({ ...group, members: group.members.filter(isPickedAt) }))
      .filter(({ members }) => members.length > 0)
      .map(({ name, members, ...joined }) => ({
        name,
        count: members.length,
        members: members.map(idAt),
        ...joined,
        ...(better && {
          best: bestAmong(
            members.map((at) => experiments[at]!),
            better,
          ),
        }),
      })),
    repeats: totalsOf(repeats),
    resembles: totalsOf(resembles),
    retries: experiments.some(isDecided)
      ? { count: retries.length, helped: retries.filter(({ outcome }) => outcome === 'helped').length }
      : null,
    unsure: unsurePairs(ideaIndex, experiments, grouping, [], idAt).filter(
      ({ a, b }) => !pickedIds || pickedIds.has(a) || pickedIds.has(b),
    ),
    ...(experiments.some(({ patch }) => patch) && {
      conflicts: conflictsAmong(experiments, areRivals, idAt),
    }),
    diagnostics: [...findings, ...ideaIndex.findings].map((found) => toDiagnostic(found)),
  };
}

function bestAmong(experiments: readonly Experiment[], better: Better): { id: string; value: number } | null {
  const values = experiments.map((one) => ({ id: idOf(one), value: metricValueOf(one) }));
  return bestFirst(values, better)[0] ?? null;
}

export const repeatsAmong = ({ branches = [] }: Audit): Branch[] =>
  branches.filter(({ same_as }) => same_as !== undefined);
