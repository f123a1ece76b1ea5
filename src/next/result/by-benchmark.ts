// Where there is a benchmark, the result holds the works that it shows to gain.
import type { CheckRun, Decision } from '../../formats.js';
import { differenceOf } from '../../round/in-turns.js';
import type { Metric } from '../../round/metric.js';
import { startTreeOf } from '../checks/checkouts.js';
import { checkTogether, resultAsRival, togetherOf } from '../checks/checks.js';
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
  const outcomes = new Map<Contender, Omit<Decision['fates'][number], 'agent'>>();
  let latest: CheckRun | undefined;
  for (const contender of helpfulOf(contenders, metric)) {
    const { tree, conflicts } = mergeOnto(round.git, layers, contender.saved!);
    const agents = [...layers, contender].map(({ agent }) => agent);
    const check =
      conflicts.length > 0
        ? null
        : latest
          ? await checkTogether(round, tree, togetherOf(agents), resultAsRival(latest.tree!))
          : contender.saved!.check!;
    const difference = check && latest && differenceOf(check, latest.runs, metric);
    if (!check || check.failed) outcomes.set(contender, { fate: check ? 'breaks_test' : 'conflicts' });
    else if (difference && difference.effect !== 'better')
      outcomes.set(contender, { fate: 'adds_nothing', difference });
    else {
      layers.push({ ...contender, tree });
      latest = check;
    }
  }
  await storeResult(round, layers, {
    by: 'benchmark',
    ...(latest ? await runsBesideStart(round, latest) : { runs: [] }),
    fates: contenders.map((one) => ({ agent: one.agent, fate: one.fate ?? 'kept', ...outcomes.get(one) })),
  });
}

/** The user is told the result's gain over the start, so those two are measured in the same minutes as well. */
export async function runsBesideStart(
  round: GitRound,
  check: CheckRun,
): Promise<Pick<Decision, 'runs' | 'before'>> {
  const isBesideOther = check.rival !== undefined && check.rival.tree !== startTreeOf(round.git);
  const beside = isBesideOther
    ? await checkTogether(round, check.tree!, { title: 'the result', logName: 'result' })
    : check;
  return beside.failed
    ? { runs: check.runs, before: undefined }
    : { runs: beside.runs, before: beside.rival?.runs };
}
