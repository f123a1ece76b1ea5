// Decides which works the result holds: by the user's choice, by the benchmark, by the test, or on the agents' word.
import { unique } from '../../base/collections.js';
import { keepsAllSound } from '../../round/agenda.js';
import type { Metric } from '../../round/metric.js';
import { keepableTreeOf } from '../checks/checks.js';
import { isInGit, type RoundContext } from '../context.js';
import { allocationOf } from '../state/allocation.js';
import { keepAllSound } from './adding-up.js';
import { storeResult } from './branch.js';
import { keepWhatGains } from './by-benchmark.js';
import { keepChosen } from './choice.js';
import { contendersOf, helpfulOf, whyNothingToKeep, type Contender } from './contenders.js';

export async function decideResult(round: RoundContext): Promise<void> {
  const { choose } = round.options;
  const { agenda } = allocationOf(round);
  const { metric } = agenda;
  const contenders = contendersOf(round);
  if (choose) await keepChosen(round, contenders, unique(choose));
  else if (keepsAllSound(agenda)) await keepAllSound(round, contenders);
  else if (!metric) await waitForChoice(round, contenders);
  else if (isInGit(round) && round.works.baseline) await keepWhatGains(round, contenders, metric);
  else await keepBestReported(round, contenders, metric);
}

function waitForChoice(round: RoundContext, contenders: readonly Contender[]): Promise<void> {
  const canChoose = contenders.some(({ saved }) => whyNothingToKeep(saved) === null);
  const fates = contenders.map(({ agent, fate }) => ({ agent, fate: fate ?? 'not_chosen' }));
  return storeResult(round, [], { by: canChoose ? null : 'reports', runs: [], fates });
}

/** Nothing shows that reported gains add up, so the best work is kept alone. */
function keepBestReported(
  round: RoundContext,
  contenders: readonly Contender[],
  metric: Metric,
): Promise<void> {
  const [best] = helpfulOf(contenders, metric);
  return storeResult(round, best ? [{ ...best, tree: keepableTreeOf(best.saved) }] : [], {
    by: 'reports',
    runs: best ? [best.value!] : [],
    fates: contenders.map((one) => ({
      agent: one.agent,
      fate: one.fate ?? (one === best ? 'kept' : 'not_best'),
    })),
  });
}
