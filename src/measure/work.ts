// What each agent's work came to, and which of it to merge.
import { uniqueBy } from '../base/collections.js';
import type { Finding } from '../base/diagnostics.js';
import { clip } from '../base/words.js';
import type { Decision, Measurement, RoundResult, WorksFile } from '../formats.js';
import { conflictsAmong, patchNameOf, STORED_TEXT, type Grouping } from '../ideas/index.js';
import { gainOverBest } from '../round/adding-up.js';
import type { Agenda } from '../round/agenda.js';
import { bestFirst, effectOf, medianOf, spreadOfRuns } from '../round/metric.js';
import type { Plan } from '../round/report.js';
import { workOf, type Member } from './members.js';
import { aboutMeasurement } from './messages.js';
import { helpedByChoice, outcomeOfWork, yardstickOf, type Yardstick } from './outcome.js';

type Worked = Pick<Measurement, 'work' | 'metric' | 'best' | 'best_conflicts' | 'result'>;

/** `works` is what cohort saved and checked, where this is a round of next. */
export function measureWork(
  { agenda, intents }: Plan,
  members: readonly Member[],
  { groupOf }: Grouping,
  instead: readonly (string | undefined)[],
  { baseline: given, works }: { readonly baseline: number | undefined; readonly works: WorksFile | null },
): { worked: Worked; findings: Finding[] } {
  const { metric } = agenda;
  const yardstick = yardstickOf(agenda, given, works);
  const decision = works?.result;
  const work = members.map((member, at) => {
    const { agent, absence, account } = member;
    const { text, lesson } = account;
    const { value, difference, helped } = outcomeOfWork(member, yardstick);
    const patch = patchNameOf(workOf(member));
    const built = instead[at];
    return {
      agent,
      text: clip(text, STORED_TEXT) || null,
      state: absence ?? ('built' as const),
      helped: !metric && decision?.by === 'choice' ? helpedByChoice(agent, helped, decision.kept) : helped,
      lesson: lesson && clip(lesson, STORED_TEXT),
      outcome: intents?.get(agent)?.outcome ?? null,
      ...(metric && { value, effect: difference?.effect ?? null }),
      ...(account.namesRound && { names_round: true }),
      ...(patch && { patch }),
      ...(built !== undefined && { built }),
    };
  });
  const result = decision && {
    result: roundResultOf(decision, members, yardstick, agenda, gainOverBest(works, metric)),
  };
  if (!metric) return { worked: { work, ...result }, findings: [] };

  const { key, better } = metric;
  const baseline = medianOf(yardstick.baseline);
  const unit = works?.trial?.printed?.unit;
  const spread = spreadOfRuns(yardstick.baseline);
  const gains = work.flatMap(({ agent, value, helped }, at) =>
    (decision ? decision.kept.includes(agent) : helped) ? { agent, value, at } : [],
  );
  const ranking = bestFirst(gains, better);
  const best = decision ? ranking : uniqueBy(ranking, (gain) => groupOf[gain.at] ?? gain);
  const patched = best.map(({ at }) => workOf(members[at]!));
  const mayConflict = !decision && members.some(({ changes }) => changes);
  return {
    worked: {
      work,
      metric: { key, better, baseline, ...(unit && { unit }), ...(spread > 0 && { spread }) },
      best: best.map(({ agent, value, at }) => ({ idea: groupOf[at]?.name ?? null, agent, value })),
      ...(mayConflict && {
        best_conflicts: conflictsAmong(
          patched,
          () => true,
          (at) => best[at]!.agent,
          true,
        ),
      }),
      ...result,
    },
    // A round's result already gives each work's reason.
    findings: (decision ? [] : work).flatMap(({ agent, helped, value, effect }, at) =>
      effect && members[at]!.account.helped && !helped
        ? aboutMeasurement.claim_overruled(agent, key, value!, effect, baseline!)
        : [],
    ),
  };
}

function roundResultOf(
  decision: Decision,
  members: readonly Member[],
  yardstick: Yardstick,
  { commands }: Agenda,
  factor: number | undefined,
): RoundResult {
  const { by, kept, runs, combined, fates } = decision;
  const { metric, baseline, isBenchmarked } = yardstick;
  const memberOf = new Map(members.map((member) => [member.agent, member]));
  const works = fates.flatMap(({ agent, fate, held, difference: withResult }) => {
    const member = memberOf.get(agent);
    if (!member) return [];
    const { saved, account } = member;
    const check = saved?.check;
    const outcome = outcomeOfWork(member, yardstick);
    const difference = withResult ?? outcome.difference;
    const misreport =
      metric && check && account.value !== null && effectOf([account.value], check.runs, metric);
    // Works that pass the test together are not tested one by one.
    const isTested = check?.tested === true || (by === 'add_up' && fate === 'kept' && commands.test !== null);
    return {
      agent,
      fate,
      ...(held !== undefined && { held }),
      test: !isTested ? null : check?.failed === 'test' ? ('failed' as const) : ('passed' as const),
      value: isBenchmarked ? medianOf(check?.runs ?? []) : outcome.value,
      ...((misreport === 'better' || misreport === 'worse') && { reported: account.value! }),
      ...(difference && { difference }),
      ...(check?.fault && { fault: check.fault }),
      files: saved?.files ?? null,
      lines: saved?.lines ?? null,
      left_out: saved?.left_out ?? [],
    };
  });
  return {
    by,
    kept,
    before: medianOf(decision.before ?? baseline),
    after: medianOf(runs),
    combined,
    works,
    ...(factor !== undefined && { gain_over_best: factor }),
  };
}
