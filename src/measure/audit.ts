// How many of a log's experiments were the same one.
import { overallVerdict, verdictOn } from '../gate/verdict.js';
import { repeatsIn } from '../history/repeats.js';
import { groupIdeas } from '../ideas/grouping.js';
import type { Sameness } from '../ideas/sameness.js';
import { located } from '../messages/diagnostics.js';
import { clip } from '../messages/words.js';
import type { Axis } from '../model/agenda.js';
import { groupBy, tally, unique } from '../model/collections.js';
import { hhiOf } from '../model/concentration.js';
import { isDecided, type Log } from '../model/experiment.js';
import type { Audit } from '../model/formats.js';
import { STORED_TEXT } from '../model/ideas.js';
import type { Label } from '../model/labels.js';
import { inRoundOrder, ranked } from '../model/order.js';

/** Each round is judged as `axis` would judge it. */
export function auditOf({ experiments, lost, ...log }: Log, axis: Axis, sameness: Sameness): Audit {
  const { groups, groupOf, method, findings } = groupIdeas(sameness, experiments);
  const ideas = new Map(experiments.map((one, at) => [one, groupOf[at]?.name ?? null]));
  const { firstOf, retries: retried } = repeatsIn(experiments, (one) => ideas.get(one)!);
  const entries = experiments.map((one): Audit['experiments'][number] => {
    const { id, agent, round, text, outcome } = one;
    const first = firstOf.get(one);
    return {
      id,
      agent,
      round,
      idea: ideas.get(one)!,
      repeats: first?.id ?? null,
      repeat: !first ? null : round !== null && first.round === round ? 'same_round' : 'earlier',
      outcome,
      text: clip(text, STORED_TEXT),
    };
  });
  const textless = tally(lost);
  const byRound = groupBy(entries, ({ round }) => round);
  const rounds = inRoundOrder(unique([...byRound.keys(), ...textless.keys()]), (round) => round).map(
    (round) =>
      roundOf(
        round,
        [
          ...(byRound.get(round) ?? []).map(({ idea }) => idea),
          ...new Array<Label>(textless.get(round) ?? 0).fill(null),
        ],
        axis,
      ),
  );
  const repeats = tally(entries.map(({ repeat }) => repeat));

  // A round too small to collapse, as a log's last often is, leaves no doubt about the others.
  // A lost row of no known round does.
  const verdicts = rounds.filter((round) => round.experiments >= 3).map(({ verdict }) => verdict);
  return {
    format: 'cohort/audit',
    version: 1,
    verdict: overallVerdict(lost.includes(null) ? [...verdicts, 'inconclusive'] : verdicts),
    ...log,
    method,
    experiments: entries,
    rounds,
    ideas: groups.map(({ name, members, ...joined }) => ({
      name,
      count: members.length,
      members: members.map((at) => entries[at]!.id),
      ...joined,
    })),
    repeats: { earlier: repeats.get('earlier') ?? 0, same_round: repeats.get('same_round') ?? 0 },
    retries: experiments.some(isDecided)
      ? { count: retried.length, helped: retried.filter(({ outcome }) => outcome === 'helped').length }
      : null,
    diagnostics: [...findings, ...sameness.findings].map((found) => located(found)),
  };
}

function roundOf(round: string, ideas: readonly Label[], axis: Axis): Audit['rounds'][number] {
  const counts = ranked(tally(ideas));
  const rows = ideas.map((idea, at) => ({
    agent: String(at),
    idle: false,
    drifted: false,
    planned: null,
    actual: idea,
  }));
  return {
    round,
    hhi: hhiOf(ideas),
    verdict: verdictOn(axis, {}, rows).verdict,
    experiments: ideas.length,
    ideas: counts.length,
    largest: counts[0]?.[0] ?? null,
    largest_count: counts[0]?.[1] ?? 0,
  };
}
