import { basename, extname, resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError, refuse } from '../../base/diagnostics.js';
import { statOf } from '../../base/system/files.js';
import { aboutHistory } from '../../history/messages.js';
import { measurementIn } from '../../history/sources.js';
import { trendExitCode } from '../../measure/gates.js';
import { recordsIn } from '../../round/discover.js';
import { FORMATS, type Format } from '../uses/formats.js';
import { trendOver } from '../uses/trend.js';
import { example, formatFlag, positiveCount } from './flags.js';
import { found } from './history.js';
import { entriesAt, ideasFlag } from './ideas-file.js';
import { load } from './inputs.js';
import { delivered } from './outputs.js';
import { finishing, type Outcome } from './streams.js';

interface TrendFlags {
  readonly format?: Format;
  readonly ideas?: string;
  readonly failAfter?: number;
  readonly allowInconclusive?: boolean;
}

export function add(program: Command): void {
  program
    .command('trend')
    .summary('follow concentration across rounds')
    .description('Show concentration round by round, and name the drift and the missing reports that recur.')
    .argument('<measurements...>', 'files written by measure -o, or a folder of them')
    .addOption(formatFlag(FORMATS.trend))
    .addOption(ideasFlag())
    .option(
      '--fail-after <k>',
      'exit 1 when the last k conclusive rounds all collapsed, and 3 when the last k rounds are all inconclusive',
      positiveCount,
    )
    .option('--allow-inconclusive', 'exit 0 in place of 3')
    .addHelpText('after', example('cohort trend measurements --fail-after 3'))
    .action(finishing(runTrend));
}

async function runTrend(paths: readonly string[], flags: TrendFlags): Promise<Outcome> {
  const all = paths.flatMap((name) => {
    if (!statOf(name)?.isDirectory()) return [{ name, measurement: load(name, ['measurement']).measurement }];
    const inside = Array.from(found(recordsIn(name)), measurementIn).flatMap((measured) => {
      if (measured instanceof InputError) throw measured;
      return measured ?? [];
    });
    return inside.length > 0 ? inside : refuse(aboutHistory.no_measurements(), name);
  });
  const rounds = [...new Map(all.map((file) => [resolve(file.name), file])).values()].map(
    ({ name, measurement }) => ({
      fallbackName: basename(name, extname(name)),
      measurement,
    }),
  );
  const trend = trendOver(rounds, entriesAt(flags.ideas));
  return delivered(trend, flags, trendExitCode(trend.result, flags));
}
