import type { Command } from 'commander';
import { located, refuse } from '../../base/diagnostics.js';
import type { ChangeFlags } from '../../changes/git/places.js';
import { aboutChanges } from '../../changes/messages.js';
import { measureExitCode, type Gates } from '../../measure/gates.js';
import { aboutMeasurement } from '../../measure/messages.js';
import { statedLimits } from '../../round/agenda.js';
import { isPattern } from '../../round/discover.js';
import type { AgentFiles } from '../../round/read/authorship.js';
import { planFrom } from '../../round/read/plan.js';
import { FORMATS } from '../uses/formats.js';
import { measureRound } from '../uses/measure.js';
import {
  amount,
  baseFlag,
  branchesFlag,
  example,
  formatFlag,
  fraction,
  measured,
  roundFlag,
} from './flags.js';
import { filesOfAgents, load } from './inputs.js';
import { settled, withJudge, type JudgeFlags } from './judge.js';
import { checkOutput, delivered, type OutputFlags } from './outputs.js';
import { finishing, type Outcome } from './streams.js';

interface MeasureFlags extends Omit<Gates, 'limits'>, JudgeFlags, ChangeFlags, OutputFlags {
  readonly round?: string;
  readonly baseline?: number;
  readonly maxHhi?: number;
  readonly maxGap?: number;
  readonly maxShare?: number;
}

export function add(program: Command): void {
  const command = program
    .command('measure')
    .summary('compare concentration as planned and as built')
    .description(
      'Compare concentration (HHI) as planned and as built, and name the cause of a collapse. Any --max-hhi, --max-gap or --max-share turns the collapse gate on, and drops the default limits.',
    )
    .argument('<plan>', 'an allocation, or an agenda whose agents have planned labels')
    .argument(
      '[reports]',
      "a folder of reports, or a pattern such as 'wt/{agent}/report.yaml'; optional with --changes or --branches",
    )
    .option('-o, --output <file>', 'also write the measurement to this file')
    .addOption(formatFlag(FORMATS.measurement))
    .addOption(roundFlag())
    .option(
      '--changes <pattern>',
      "take evidence from worktrees or diffs, as in 'wt/{agent}' or 'diffs/{agent}.patch'",
    )
    .addOption(branchesFlag().conflicts('changes'))
    .addOption(baseFlag())
    .option(
      '--baseline <number>',
      "the agenda's metric before the round, which decides what helped",
      measured,
    )
    .option('--fail-on-collapse', 'exit 1 on a collapse, and 3 where that cannot be told')
    .option('--max-hhi <limit>', 'the highest HHI that passes', fraction)
    .option('--max-gap <limit>', 'the most that actual HHI may exceed planned HHI', fraction)
    .option('--max-share <share>', 'the largest share of agents in one category', fraction)
    .option('--max-missing <amount>', 'exit 1 on more missing reports than this count or share', amount)
    .option('--fail-if-unsure', 'exit 3 where the verdict rests on a guess, green or red')
    .option('--allow-inconclusive', 'exit 0 on an inconclusive verdict')
    .option('--no-fail', 'turn every gate off');
  withJudge(command)
    .addHelpText('after', example('cohort measure allocation.json reports --fail-on-collapse'))
    .action(finishing(runMeasure));
}

async function runMeasure(
  planPath: string,
  reportsPath: string | undefined,
  flags: MeasureFlags,
): Promise<Outcome> {
  checkOutput(flags);
  const wantsChanges = (flags.changes ?? flags.branches) !== undefined;
  if (flags.base !== undefined && !wantsChanges) refuse(aboutChanges.needs_changes());
  if (reportsPath === undefined && !wantsChanges) refuse(aboutMeasurement.needs_reports());
  const plan = planFrom(load(planPath, ['allocation', 'agenda']), flags);
  const { agenda, intents } = plan;
  if (wantsChanges && agenda.axes.every((axis) => axis.paths.size === 0 && axis.from === 'labels'))
    refuse(aboutChanges.needs_paths());

  const loadChanges = wantsChanges ? (await import('../../changes/git/changes.js')).loadChanges : undefined;
  const limits = statedLimits({ max_hhi: flags.maxHhi, max_gap: flags.maxGap, max_share: flags.maxShare });
  const gates = { ...flags, limits };
  const pending = measureRound({
    ...gates,
    plan,
    reports: reportsAt(reportsPath, intents?.keys()),
    changes:
      loadChanges &&
      ((agents, files) => loadChanges(flags, agenda, { agents, intents }, [planPath, ...files])),
  });
  return settled(pending, flags, (done) =>
    delivered(done, flags, measureExitCode(done.result, agenda, gates), [planPath]),
  );
}

function reportsAt(path: string | undefined, roster: Iterable<string> | undefined): AgentFiles {
  if (path === undefined) return { name: '', root: '', sources: [], folders: [] };
  const files = filesOfAgents(path, roster);
  return {
    ...files,
    diagnostics: isPattern(path) && files.entries.length === 0 ? [located(aboutMeasurement.no_match())] : [],
  };
}
