// Which works could be kept, and what rules each of the others out.
import type { CheckRun, Fate, SavedWork } from '../../formats.js';
import type { Member } from '../../measure/members.js';
import { outcomeOfWork, yardstickOf, type WorkOutcome, type Yardstick } from '../../measure/outcome.js';
import { keepsAllSound } from '../../round/agenda.js';
import { bestFirstBy, type Metric } from '../../round/metric.js';
import type { RoundContext } from '../context.js';
import { buildersOf } from '../state/allocation.js';
import { readBuiltRound } from '../state/built.js';

export interface Contender {
  readonly agent: string;
  /** The title and summary of its report. */
  readonly text: string;
  readonly saved: SavedWork | undefined;
  readonly value: number | null;
  /** How much it changed the metric, as a share of its own runs of the baseline. */
  readonly change: number | null;
  /** Without the user's choice, the work is not kept for this reason. It is null where nothing rules it out. */
  readonly fate: Fate | null;
}

export function contendersOf(round: RoundContext): Contender[] {
  const { plan, members } = readBuiltRound(round, { withPatches: false });
  const yardstick = yardstickOf(plan.agenda, round.start.baseline ?? undefined, round.works);
  const builders = new Set(buildersOf(round));
  return members
    .filter(({ agent }) => builders.has(agent))
    .map((member) => {
      const { agent, account, saved } = member;
      const outcome = outcomeOfWork(member, yardstick);
      // Where all sound works are kept, a number can rule one out, and the lack of a number cannot.
      const isJudgedByNumber = keepsAllSound(plan.agenda)
        ? outcome.difference !== null
        : yardstick.metric !== null;
      const fate =
        whyNothingToKeep(saved) ??
        whyNotBuiltWell(member, yardstick) ??
        (isJudgedByNumber ? whyNoGain(outcome) : null);
      return {
        agent,
        text: account.text,
        saved,
        value: outcome.value,
        change: outcome.difference?.change ?? null,
        fate,
      };
    });
}

/** Not even the user can choose such a work. Outside git nothing is saved, and any work can be chosen. */
export function whyNothingToKeep(saved: SavedWork | undefined): Fate | null {
  if (saved && saved.state !== 'changed') return saved.state;
  return saved?.check?.tree === null ? 'only_protected' : null;
}

export function whyCheckFailed(check: CheckRun | undefined): Fate | null {
  return check?.failed
    ? ({ setup: 'failed_setup', test: 'failed_test', benchmark: 'no_result' } as const)[check.failed]
    : null;
}

/** A benchmark can show a gain where there is no report, as where the agent died at its last step. */
function whyNotBuiltWell({ absence, account, saved }: Member, { isBenchmarked }: Yardstick): Fate | null {
  if (absence === 'not_built') return 'not_built';
  if (absence !== null && !isBenchmarked) return 'no_report';
  return account.helped === false ? 'said_no' : whyCheckFailed(saved?.check);
}

function whyNoGain({ value, helped }: WorkOutcome): Fate | null {
  if (value === null || helped === null) return 'no_result';
  return helped ? null : 'no_gain';
}

/** Returns the works that nothing rules out, best first. With no baseline, their values rank them. */
export function helpfulOf(contenders: readonly Contender[], { better }: Metric): Contender[] {
  const helpful = contenders.filter(({ fate }) => fate === null);
  return bestFirstBy(helpful, better, ({ change, value }) => change ?? value);
}
