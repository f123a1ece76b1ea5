// Where there is a benchmark, the result holds the works that it shows to gain.
import type { Fate } from '../../formats.js';
import { effectOf, type Metric } from '../../round/metric.js';
import { checkTogether } from '../checks/checks.js';
import type { GitRound } from '../context.js';
import { mergeOnto, storeResult, type Layer } from './branch.js';
import { helpfulOf, type Contender } from './contenders.js';

/** Starts from the best work, and adds each other one that git merges, that passes the test, and that gains. */
export async function keepWhatGains(
  round: GitRound,
  contenders: readonly Contender[],
  metric: Metric,
): Promise<void> {
  const layers: Layer[] = [];
  const fates = new Map<Contender, Fate>();
  let runs: number[] = [];
  for (const contender of helpfulOf(contenders, metric)) {
    const { tree, conflicts } = mergeOnto(round.git, layers, contender.saved!);
    if (conflicts.length > 0) {
      fates.set(contender, 'conflicts');
      continue;
    }
    const agents = [...layers, contender].map(({ agent }) => agent);
    const check = layers.length === 0 ? contender.saved!.check! : await checkTogether(round, tree, agents);
    const gains = layers.length === 0 || effectOf(check.runs, runs, metric) === 'better';
    fates.set(contender, check.failed ? 'breaks_test' : gains ? 'kept' : 'adds_nothing');
    if (!gains) continue;
    layers.push({ ...contender, tree });
    runs = check.runs;
  }
  await storeResult(round, layers, {
    by: 'benchmark',
    runs,
    fates: contenders.map((one) => ({ agent: one.agent, fate: one.fate ?? fates.get(one)! })),
  });
}
