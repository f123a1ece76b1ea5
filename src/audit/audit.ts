// How many of a log's experiments were the same one.
import { tally } from '../base/collections.js';
import { toDiagnostic } from '../base/diagnostics.js';
import { clip } from '../base/words.js';
import type { Audit } from '../formats.js';
import { idOf, isDecided, type Experiment, type Log } from '../history/experiment.js';
import { areApart, groupIdeas } from '../ideas/grouping.js';
import { conflictsAmong } from '../ideas/places.js';
import type { IdeaIndex } from '../ideas/idea-index.js';
import { unsurePairs } from '../ideas/unsure.js';
import { patchNameOf, STORED_TEXT, type Work } from '../ideas/work.js';
import { bestFirst, type Better } from '../round/metric.js';
import { repeatsIn } from './repeats.js';
import { roundsOf } from './rounds.js';
import { statesOf } from './states.js';

/** One for each experiment. A baseline's text tells of no idea. */
export const worksIn = (experiments: readonly Experiment[]): Work[] =>
  experiments.map((one) => (one.isBaseline ? { text: '' } : one));

export function auditOf(
  { experiments, lost, branches: surveyed, ...log }: Log,
  ideaIndex: IdeaIndex,
  better?: Better,
): Audit {
  const grouping = groupIdeas(ideaIndex, worksIn(experiments));
  const { groups, groupOf, method, findings } = grouping;
  const found = repeatsIn(ideaIndex, experiments, grouping, log.rounds_from === 'branches');
  const states = surveyed && statesOf(ideaIndex, surveyed, experiments, grouping);
  const [{ repeats, resembles }, retried] = [states ?? found, found.retries];
  const kindOf = (one: Experiment, first: Experiment): 'same_round' | 'earlier' =>
    one.round !== null && first.round === one.round ? 'same_round' : 'earlier';
  const totalsOf = (pairs: typeof repeats): Audit['repeats'] => {
    const kinds = tally([...pairs].map(([one, first]) => kindOf(one, first)));
    return { earlier: kinds.get('earlier') ?? 0, same_round: kinds.get('same_round') ?? 0 };
  };
  const entries = experiments.map((one, at): Audit['experiments'][number] => {
    const { agent, round, text, outcome, date, lines } = one;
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
      ...(date !== undefined && { date }),
      ...(lines !== undefined && { lines }),
      ...(patch && { patch }),
    };
  });
  const { rounds, ...verdict } = roundsOf({ experiments, lost }, ideaIndex, grouping);
  const idAt = (at: number): string => entries[at]!.id;
  const areRivals = (a: number, b: number): boolean =>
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
    experiments: entries,
    rounds,
    ideas: groups.map(({ name, members, ...joined }) => ({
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
      ? { count: retried.length, helped: retried.filter(({ outcome }) => outcome === 'helped').length }
      : null,
    unsure: unsurePairs(ideaIndex, experiments, grouping, [], idAt),
    ...(experiments.some(({ patch }) => patch) && {
      conflicts: conflictsAmong(experiments, areRivals, idAt),
    }),
    diagnostics: [...findings, ...ideaIndex.findings].map((found) => toDiagnostic(found)),
  };
}

function bestAmong(experiments: readonly Experiment[], better: Better): { id: string; value: number } | null {
  const [best] = bestFirst(experiments, better);
  return best ? { id: idOf(best), value: best.value } : null;
}
