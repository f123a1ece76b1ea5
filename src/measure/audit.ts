// How many of a log's experiments were the same one.
import { overallVerdict, verdictOn } from '../gate/verdict.js';
import { groupIdeas } from '../ideas/ideas.js';
import { located } from '../messages/diagnostics.js';
import { clip } from '../messages/words.js';
import type { Axis } from '../model/agenda.js';
import { groupBy, tally, unique } from '../model/collections.js';
import { hhiOf } from '../model/concentration.js';
import type { Log } from '../model/experiment.js';
import type { Audit } from '../model/formats.js';
import { STORED_TEXT, type Method } from '../model/ideas.js';
import type { Label } from '../model/labels.js';
import { inRoundOrder, ranked } from '../model/order.js';

type Entry = Audit['experiments'][number];

/** Each round is judged as `axis` would judge it. */
export function auditOf(
  { experiments, textless = new Map(), ...log }: Log,
  axis: Axis,
  method: Method,
): Audit {
  const { groups, groupOf, method: used, findings } = groupIdeas(experiments, method);
  const entries = experiments.map(({ id, agent, round, text, outcome }, at): Entry => ({
    id,
    agent,
    round,
    idea: groupOf[at]?.name ?? null,
    repeats: null,
    repeat: null,
    outcome,
    text: clip(text, STORED_TEXT),
  }));
  const steps = inOrder(entries);
  const retried = markRepeats(steps);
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
  const verdicts = rounds.filter((round) => round.experiments >= 3).map(({ verdict }) => verdict);
  return {
    format: 'cohort/audit',
    version: 1,
    verdict: overallVerdict(verdicts),
    ...log,
    method: used,
    experiments: entries,
    rounds,
    ideas: groups.map(({ name, members, ...joined }) => ({
      name,
      count: members.length,
      members: members.map((at) => entries[at]!.id),
      ...joined,
    })),
    repeats: { earlier: repeats.get('earlier') ?? 0, same_round: repeats.get('same_round') ?? 0 },
    retries: entries.some(({ outcome }) => outcome === 'helped' || outcome === 'not_helped')
      ? { count: retried.length, helped: retried.filter(({ outcome }) => outcome === 'helped').length }
      : null,
    diagnostics: findings.map((found) => located(found)),
  };
}

/** The experiments that ran at once, oldest first. One with no round ran by itself. */
function inOrder(entries: readonly Entry[]): Entry[][] {
  const steps = [...groupBy(entries, (entry) => entry.round ?? entry).values()];
  const named = inRoundOrder(
    steps.filter(([first]) => first!.round !== null),
    ([first]) => first!.round,
  );
  let next = 0;
  return steps.map((step) => (step[0]!.round === null ? step : named[next++]!));
}

/** Fills in what each experiment repeats. Returns those that tried an idea again which had only ever not helped. */
function markRepeats(steps: readonly (readonly Entry[])[]): Entry[] {
  const first = new Map<string, { id: string; step: readonly Entry[] }>();
  const helped = new Map<string | null, boolean>();
  return steps.flatMap((step) => {
    const retries = step.filter(({ idea }) => idea !== null && helped.get(idea) === false);
    for (const entry of step) {
      const { id, idea, outcome } = entry;
      if (idea === null) continue;
      const earliest = first.get(idea);
      if (earliest)
        Object.assign(entry, {
          repeats: earliest.id,
          repeat: earliest.step === step ? 'same_round' : 'earlier',
        });
      else first.set(idea, { id, step });
      if (outcome === 'helped' || outcome === 'not_helped')
        helped.set(idea, helped.get(idea) || outcome === 'helped');
    }
    return retries;
  });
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
