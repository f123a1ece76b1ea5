// Decides which works the result holds. Works are put together only where a benchmark shows a gain, or the user chose them.
import { unique } from '../../base/collections.js';
import type { CheckRun, Fate } from '../../formats.js';
import { bestFirst, effectOf, type Metric } from '../../round/metric.js';
import { checkTree, keepableTreeOf } from '../checks/checks.js';
import { isInGit, type GitRound, type RoundContext } from '../context.js';
import { allocationOf } from '../state/allocation.js';
import { updateWorks } from '../state/works.js';
import { mergeOnto, storeResult, togetherOf, type Layer } from './branch.js';
import { keepChosen } from './choice.js';
import { contendersOf, whyNothingToKeep, type Contender } from './contenders.js';

export async function decideResult(round: RoundContext): Promise<void> {
  const { choose } = round.options;
  const { metric } = allocationOf(round).agenda;
  const contenders = contendersOf(round);
  if (choose) await keepChosen(round, contenders, unique(choose));
  else if (!metric) await waitForChoice(round, contenders);
  else if (isInGit(round) && round.works.baseline) await keepWhatGains(round, contenders, metric);
  else await keepBestReported(round, contenders, metric);
}

function waitForChoice(round: RoundContext, contenders: readonly Contender[]): Promise<void> {
  const canChoose = contenders.some(({ saved }) => whyNothingToKeep(saved) === null);
  const fates = contenders.map(({ agent, fate }) => ({ agent, fate: fate ?? 'not_chosen' }));
  return storeResult(round, [], { by: canChoose ? null : 'reports', runs: [], fates });
}

const helpfulOf = (contenders: readonly Contender[], { better }: Metric): Contender[] =>
  bestFirst(
    contenders.filter(({ fate }) => fate === null),
    better,
  );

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

/** Starts from the best work, and adds each other one that git merges, that passes the test, and that gains. */
async function keepWhatGains(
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

async function checkTogether(round: GitRound, tree: string, agents: readonly string[]): Promise<CheckRun> {
  const known = round.works.merges.find((check) => check.tree === tree);
  if (known) return known;
  const { check } = await checkTree(round, tree, togetherOf(agents));
  await updateWorks(round, { merges: [...round.works.merges, check] });
  return check;
}
