// How many of a log's experiments were the same one.
import { groupBy, tally, unique } from '../base/collections.js';
import { located } from '../base/diagnostics.js';
import { inRoundOrder, ranked } from '../base/order.js';
import { clip } from '../base/words.js';
import type { Audit, Verdict } from '../formats.js';
import { idOf, isDecided, type Experiment, type Log } from '../history/experiment.js';
import { areApart, groupIdeas } from '../ideas/grouping.js';
import { conflictsAmong } from '../ideas/places.js';
import type { Sameness } from '../ideas/sameness.js';
import { labelsOf, unsurePairs } from '../ideas/unsure.js';
import { STORED_TEXT, type Work } from '../ideas/work.js';
import type { Axis } from '../round/agenda.js';
import { hhiOf } from '../round/concentration.js';
import type { Label } from '../round/labels.js';
import { bestFirst, type Better } from '../round/metric.js';
import { agendaOf } from '../round/read/agenda.js';
import { overallVerdict, verdictOn } from '../round/verdict.js';
import { repeatsIn } from './repeats.js';

/** An idea collapses a round only with this many experiments. */
const FEWEST = 3;

/** One for each experiment. A baseline's text tells of no idea. */
export const worksIn = (experiments: readonly Experiment[]): Work[] =>
  experiments.map((one) => (one.isBaseline ? { text: '' } : one));

/** An audit judges each round by the agenda that it goes on to suggest. */
export const AUDIT_AGENDA = agendaOf({ axes: { idea: { from: 'text', cap: 1 } } });

export function auditOf({ experiments, lost, ...log }: Log, sameness: Sameness, better?: Better): Audit {
  const grouping = groupIdeas(sameness, worksIn(experiments));
  const { groups, groupOf, strict, loose, method, findings } = grouping;
  const ideas = new Map(experiments.map((one, at) => [one, groupOf[at]?.name ?? null]));
  const { firstOf, retries: retried } = repeatsIn(experiments, (one) => ideas.get(one)!);
  const entries = experiments.map((one): Audit['experiments'][number] => {
    const { agent, round, text, outcome, date, lines } = one;
    const first = firstOf.get(one);
    return {
      id: idOf(one),
      agent,
      round,
      idea: ideas.get(one)!,
      repeats: first ? idOf(first) : null,
      repeat: !first ? null : round !== null && first.round === round ? 'same_round' : 'earlier',
      outcome,
      text: clip(text, STORED_TEXT),
      ...(date !== undefined && { date }),
      ...(lines !== undefined && { lines }),
    };
  });
  const unknown = tally(lost);
  const byRound = groupBy(experiments.keys(), (at) =>
    experiments[at]!.isBaseline ? null : experiments[at]!.round,
  );
  const names = inRoundOrder(unique([...byRound.keys(), ...unknown.keys()]), (round) => round);
  const verdictFor = verdictsBy(AUDIT_AGENDA.axes[0]!);
  const roundsUnder = (labels: readonly Label[]): Audit['rounds'] =>
    names.map((round) => {
      const members = byRound.get(round) ?? [];
      const working = members.filter((at) => experiments[at]!.standing !== 'idle');
      const known = working.map((at) =>
        experiments[at]!.standing === 'unknown' ? null : (labels[at] ?? null),
      );
      const all = [...known, ...new Array<Label>(unknown.get(round) ?? 0).fill(null)];
      return roundOf(round, all, (sizes) => verdictFor(sizes, all.length, members.length - working.length));
    });
  const rounds = roundsUnder(entries.map(({ idea }) => idea));
  const otherwise = [strict, loose].map((partition) => roundsUnder(labelsOf(partition)));
  const verdict = verdictOver(rounds, lost);
  const isSure = (at: number): boolean =>
    otherwise.every((other) => other[at]!.verdict === rounds[at]!.verdict);
  const deciding = names
    .flatMap((round, at) =>
      isSure(at) ? [] : [...groupBy(byRound.get(round)!, (one) => loose[one] ?? null).values()],
    )
    .filter((members) => members.length >= FEWEST);
  const repeats = tally(entries.map(({ repeat }) => repeat));
  const idAt = (at: number): string => entries[at]!.id;
  const areRivals = (a: number, b: number): boolean =>
    experiments[a]!.round !== null &&
    experiments[a]!.round === experiments[b]!.round &&
    areApart(grouping, a, b);

  return {
    format: 'cohort/audit',
    version: 1,
    verdict,
    sure: otherwise.every((other) => verdictOver(other, lost) === verdict),
    ...log,
    ...(better && { better }),
    method,
    experiments: entries,
    rounds: rounds.map((round, at) => ({ ...round, sure: isSure(at) })),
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
    repeats: { earlier: repeats.get('earlier') ?? 0, same_round: repeats.get('same_round') ?? 0 },
    retries: experiments.some(isDecided)
      ? { count: retried.length, helped: retried.filter(({ outcome }) => outcome === 'helped').length }
      : null,
    unsure: unsurePairs(sameness, experiments, grouping, deciding, idAt),
    ...(experiments.some(({ patch }) => patch) && {
      conflicts: conflictsAmong(experiments, areRivals, idAt),
    }),
    diagnostics: [...findings, ...sameness.findings].map((found) => located(found)),
  };
}

function bestAmong(experiments: readonly Experiment[], better: Better): { id: string; value: number } | null {
  const [best] = bestFirst(experiments, better);
  return best ? { id: idOf(best), value: best.value } : null;
}

/** A round too small to collapse, as a log's last often is, leaves no doubt about the others. A lost row of no known round does. */
function verdictOver(rounds: Audit['rounds'], lost: Log['lost']): Verdict {
  const verdicts = rounds.filter((round) => round.experiments >= FEWEST).map(({ verdict }) => verdict);
  return overallVerdict(lost.includes(null) ? [...verdicts, 'inconclusive'] : verdicts);
}

/** From how many experiments each idea has, how many were built and how many were not. A long log has the same few shapes again and again. */
function verdictsBy(axis: Axis): (sizes: readonly number[], working: number, idle: number) => Verdict {
  const known = new Map<string, Verdict>();
  return (sizes, working, idle) => {
    const shape = `${working} ${idle} ${sizes.join()}`;
    if (!known.has(shape)) {
      const ideas = sizes.flatMap((size, idea) => new Array<string>(size).fill(String(idea)));
      const rows = Array.from({ length: working + idle }, (_, at) => ({
        agent: String(at),
        idle: at >= working,
        drifted: false,
        planned: null,
        actual: ideas[at] ?? null,
      }));
      known.set(shape, verdictOn(axis, {}, rows).verdict);
    }
    return known.get(shape)!;
  };
}

function roundOf(
  round: string,
  ideas: readonly Label[],
  verdictFor: (sizes: readonly number[]) => Verdict,
): Audit['rounds'][number] {
  const counts = ranked(tally(ideas));
  return {
    round,
    hhi: hhiOf(ideas),
    verdict: verdictFor(counts.map(([, size]) => size)),
    experiments: ideas.length,
    ideas: counts.length,
    largest: counts[0]?.[0] ?? null,
    largest_count: counts[0]?.[1] ?? 0,
  };
}
