// What each agent's work came to, and with a metric, which of it to merge.
import { uniqueBy } from '../base/collections.js';
import type { Finding } from '../base/diagnostics.js';
import { clip } from '../base/words.js';
import type { Measurement } from '../formats.js';
import { conflictsAmong, patchNameOf, STORED_TEXT, type Grouping } from '../ideas/index.js';
import { bestFirst, effectOf } from '../round/metric.js';
import type { Plan } from '../round/report.js';
import { workOf, type Member } from './members.js';
import { aboutMeasurement } from './messages.js';

type Worked = Pick<Measurement, 'work' | 'metric' | 'best' | 'best_conflicts'>;

/** A number overrules an agent's yes, and never its no: work may be faster because it is broken. */
export function measureWork(
  { agenda: { metric }, intents }: Plan,
  members: readonly Member[],
  { groupOf }: Grouping,
  instead: readonly (string | undefined)[],
  baseline: number | null,
): { worked: Worked; findings: Finding[] } {
  const work = members.map((member, at) => {
    const { agent, absence, account } = member;
    const { text, helped, lesson, value } = account;
    const [patch, built] = [patchNameOf(workOf(member)), instead[at]];
    const effect = metric && value !== null && baseline !== null ? effectOf(value, baseline, metric) : null;
    return {
      agent,
      text: clip(text, STORED_TEXT) || null,
      state: absence ?? ('built' as const),
      helped: effect === null || helped === false ? helped : effect === 'better',
      lesson: lesson && clip(lesson, STORED_TEXT),
      outcome: intents?.get(agent)?.outcome ?? null,
      ...(metric && { value, effect }),
      ...(account.namesRound && { names_round: true }),
      ...(patch && { patch }),
      ...(built !== undefined && { built }),
    };
  });
  if (!metric) return { worked: { work }, findings: [] };

  const { key, better } = metric;
  const gains = work.flatMap(({ agent, value, helped }, at) => (helped ? { agent, value, at } : []));
  const best = uniqueBy(bestFirst(gains, better), (gain) => groupOf[gain.at] ?? gain);
  const patched = best.map(({ at }) => workOf(members[at]!));
  return {
    worked: {
      work,
      metric: { key, better, baseline },
      best: best.map(({ agent, value, at }) => ({ idea: groupOf[at]?.name ?? null, agent, value })),
      ...(members.some(({ changes }) => changes) && {
        best_conflicts: conflictsAmong(
          patched,
          () => true,
          (at) => best[at]!.agent,
          true,
        ),
      }),
    },
    findings: work.flatMap(({ agent, helped, value, effect }, at) =>
      effect && members[at]!.account.helped && !helped
        ? aboutMeasurement.claim_overruled(agent, key, value!, effect, baseline!)
        : [],
    ),
  };
}
