// The verdict on each round of a log, and on all of them.
import { groupBy, tally, unique } from '../base/collections.js';
import { inRoundOrder, rankCounts } from '../base/order.js';
import type { Audit, Verdict } from '../formats.js';
import { isBaselineRun, standingIn, type Experiment, type Log } from '../history/experiment.js';
import {
  countBuilders,
  isSettled,
  ruleOnIdeas,
  type Grouping,
  type IdeaIndex,
  type Tests,
} from '../ideas/index.js';
import { hhiOf } from '../round/concentration.js';
import { agendaOf } from '../round/read/agenda.js';
import { overallVerdict, verdictOn, type Ruling } from '../round/verdict.js';

/** An audit judges each round as if no two agents may have one idea. */
export const AUDIT_AGENDA = agendaOf({ axes: { idea: { from: 'text', cap: 1 } } });

/** An idea collapses a round only with this many experiments. */
const FEWEST = 3;

export function roundsOf(
  { experiments, lost }: Pick<Log, 'experiments' | 'lost'>,
  ideaIndex: IdeaIndex,
  grouping: Grouping,
  isPicked: (experiment: Experiment) => boolean,
): Pick<Audit, 'verdict' | 'sure' | 'doubt' | 'rounds'> {
  const lostIn = tally(lost);
  const byRound = groupBy(experiments.keys(), (at) =>
    isBaselineRun(experiments[at]!) || !isPicked(experiments[at]!) ? null : experiments[at]!.round,
  );
  // A long log has the same few sizes of round again and again, so each is ruled on once.
  const rulings = new Map<string, Ruling>();
  function rulingFor(sizes: RoundSizes): Ruling {
    const key = JSON.stringify(sizes);
    return rulings.get(key) ?? rulings.set(key, rulingOn(sizes)).get(key)!;
  }
  const judged = inRoundOrder(unique([...byRound.keys(), ...lostIn.keys()]), (round) => round).map(
    (round) => {
      const standing = groupBy(byRound.get(round) ?? [], (at) => standingIn(experiments[at]!));
      const counted = standing.get('counted') ?? [];
      const working = counted.length + (standing.get('unknown')?.length ?? 0) + (lostIn.get(round) ?? 0);
      const idle = standing.get('idle')?.length ?? 0;
      const tests: Tests = (labels) =>
        rulingFor({ working, idle, agentsPerIdea: [...tally(labels).values()].sort() });
      const first = experiments[counted[0] ?? -1];
      const shareLimit = {
        stated: first?.source === 'measurement' && first.hasAddedUp ? null : undefined,
        cap: 1,
        working,
      };
      const { ruling, sure, certain, failing } = ruleOnIdeas(
        ideaIndex,
        experiments,
        grouping,
        counted,
        tests,
        shareLimit,
      );
      const ideas = counted.map((at) => grouping.groupOf[at]?.name ?? null);
      const counts = rankCounts(tally(ideas));
      const [largest = null, largest_count = 0] =
        rankCounts([...counts, ...failing.map((extra) => [extra.idea, countBuilders(extra)] as const)])[0] ??
        [];
      const { verdict, doubt } = ruling;
      return {
        certain,
        round: {
          round,
          hhi: hhiOf(ideas),
          verdict,
          doubt,
          experiments: working,
          ideas: counts.length,
          largest,
          largest_count,
          sure,
        },
      };
    },
  );

  // A round too small to collapse, as a log's last often is, leaves no doubt about the others. A lost row of
  // no known round does.
  const telling = judged.filter(({ round }) => round.experiments >= FEWEST);
  const overall = (verdicts: readonly Verdict[]): Verdict =>
    overallVerdict(lost.includes(null) ? [...verdicts, 'inconclusive'] : verdicts);
  const verdict = overall(telling.map(({ round }) => round.verdict));
  const isUnsettled = verdict === 'inconclusive' && telling.some(({ round }) => round.doubt === 'unsettled');
  return {
    verdict,
    sure:
      telling.length === 0
        ? ideaIndex.works.length < 2 || ideaIndex.works.every((work) => isSettled(ideaIndex, work))
        : !isUnsettled && overall(telling.map(({ certain }) => certain)) === verdict,
    doubt: isUnsettled ? 'unsettled' : null,
    rounds: judged.map(({ round }) => round),
  };
}

/** With no plan to compare it with, a round's verdict depends on these numbers alone. */
interface RoundSizes {
  readonly working: number;
  readonly idle: number;
  readonly agentsPerIdea: readonly number[];
}

function rulingOn({ working, idle, agentsPerIdea }: RoundSizes): Ruling {
  const ideas = agentsPerIdea.flatMap((size, idea) => new Array<string>(size).fill(String(idea)));
  const rows = Array.from({ length: working + idle }, (_, at) => ({
    agent: String(at),
    idle: at >= working,
    drifted: false,
    planned: null,
    actual: ideas[at] ?? null,
  }));
  return verdictOn(AUDIT_AGENDA.axes[0]!, {}, rows);
}
