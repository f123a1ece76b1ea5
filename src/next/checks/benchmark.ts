// How often the benchmark runs on a tree, and beside what.
import { unique } from '../../base/collections.js';
import type { CheckRun, Printed, WorksFile } from '../../formats.js';
import { takeTurns } from '../../round/in-turns.js';
import { metricPrinted } from '../../round/read/benchmark.js';
import type { GitRound } from '../context.js';
import { checksIn } from '../state/works.js';
import { withCheckout } from './checkouts.js';
import {
  refuseFailedCommand,
  runAgendaCommand,
  type Checkout,
  type CommandRun,
  type Subject,
} from './commands.js';

/** A tree that another has to beat: the round's start, or the result so far. */
export interface Rival {
  readonly tree: string;
  readonly subject: Subject;
}

export type Runs = Pick<CheckRun, 'runs' | 'rival' | 'printed'>;

/** Benchmarks a checkout that has passed its test. */
export type Measuring = (checkout: Checkout) => Promise<Runs>;

/** Ends a measuring at the run that failed. */
export class FailedRun extends Error {
  constructor(readonly run: CommandRun) {
    super(run.fault!);
  }
}

interface Bench {
  readonly run: () => Promise<number>;
  readonly printed: () => Printed | undefined;
}

/** The first run in a new checkout is cold, and is discarded unless runs are too long for that. */
async function warmedUp(round: GitRound, checkout: Checkout): Promise<Bench> {
  const { key, runs } = round.agenda.metric!;
  let printed = round.works.trial?.printed;
  let number = 0;
  async function run(): Promise<number> {
    const command = (await runAgendaCommand(round, 'benchmark', checkout, ++number))!;
    if (command.fault) throw new FailedRun(command);
    const reading = metricPrinted([command.stdout, command.stderr], key, printed);
    if ('fault' in reading) throw new FailedRun({ ...command, fault: reading.fault });
    printed = reading.printed;
    return reading.value;
  }
  if (runs > 1) await run();
  return { run, printed: () => printed };
}

async function runTimes({ run }: Bench, times: number): Promise<number[]> {
  const runs: number[] = [];
  while (runs.length < times) runs.push(await run());
  return runs;
}

/** For the round's start, which has nothing to beat. */
export const alone =
  (round: GitRound, times: number): Measuring =>
  async (checkout) => {
    const bench = await warmedUp(round, checkout);
    return { runs: await runTimes(bench, times), printed: bench.printed() };
  };

/** An exact benchmark, such as a size, runs this often on a tree, to show that it is exact there too. */
const EXACT_RUNS = 2;

/** The start's runs are all equal, and no tree has shown otherwise. */
const isExact = (works: WorksFile): boolean =>
  unique(works.baseline?.runs ?? []).length === 1 && !checksIn(works).some(({ rival }) => rival);

export const against =
  (round: GitRound, rival: Rival): Measuring =>
  async (checkout) => {
    const metric = round.agenda.metric!;
    const bench = await warmedUp(round, checkout);
    if (metric.runs === 1) return { runs: await runTimes(bench, 1) };
    const exact = await runTimes(bench, isExact(round.works) ? EXACT_RUNS : 0);
    if (unique(exact).length === 1) return { runs: exact };

    return withCheckout(round, 'rival', rival, async ({ checkout: other, setup }) => {
      if (setup?.fault) refuseFailedCommand(round, setup);
      try {
        const { runs, toBeat } = await takeTurns(metric, bench.run, (await warmedUp(round, other)).run);
        return { runs: [...runs], rival: { tree: rival.tree, runs: [...toBeat] } };
      } catch (error) {
        // The rival has passed before, so its failure says nothing of this tree.
        if (error instanceof FailedRun && error.run.subject === rival.subject)
          refuseFailedCommand(round, error.run);
        throw error;
      }
    });
  };
