import type { Command } from 'commander';
import { refuse } from '../../base/diagnostics.js';
import { MAX_TRANSCRIPT_BYTES } from '../../base/limits.js';
import { readNamed, statOf } from '../../base/system/files.js';
import { checkFiles, oneDocument, type ToCheck } from '../../briefs/check.js';
import { EXIT } from '../../measure/gates.js';
import { json } from '../../output/data.js';
import { discoverOrFile, isPattern, listed } from '../../round/discover.js';
import { planFrom } from '../../round/read/plan.js';
import { aboutCommands } from '../messages.js';
import { checkVerdict } from '../wording.js';
import { agentsFlag, example, formatFlag, repeated, roundFlag } from './flags.js';
import { entriesAt, ideasFlag } from './ideas-file.js';
import { filesIn, load } from './inputs.js';
import { finishing, type Outcome } from './streams.js';

interface CheckFlags {
  readonly pool?: readonly string[];
  readonly report?: readonly string[];
  readonly agents?: readonly string[];
  readonly round?: string;
  readonly ideas?: string;
  readonly format?: 'table' | 'json';
}

export function add(program: Command): void {
  program
    .command('check')
    .summary('validate an agenda, pools and reports')
    .description(
      'Validate files without allocating, in messages that an agent can act on. Exits 1 on any warning.',
    )
    .argument('<agenda>', 'the agenda, or an allocation to check reports against')
    .option(
      '--pool <path>',
      'a pool, a folder of them, a pattern, or - for standard input; may be repeated',
      repeated,
    )
    .option(
      '--report <path>',
      'a report, a folder of them, a pattern, or - for standard input; may be repeated',
      repeated,
    )
    .addOption(formatFlag(['table', 'json']))
    .addOption(agentsFlag())
    .addOption(roundFlag())
    .addOption(ideasFlag())
    .addHelpText('after', example('cohort check agenda.yaml --pool candidates/ada.yaml'))
    .action(finishing(runCheck));
}

function runCheck(planPath: string, flags: CheckFlags): Outcome {
  const plan = planFrom(load(planPath, ['agenda', 'allocation']), flags);
  const { intents } = plan;
  if ([...(flags.pool ?? []), ...(flags.report ?? [])].filter((path) => path === '-').length > 1)
    refuse(aboutCommands.one_stdin());
  const filesAt = (path: string): ToCheck =>
    path === '-'
      ? oneDocument('<stdin>', readNamed('/dev/stdin', MAX_TRANSCRIPT_BYTES))
      : {
          ...filesIn(path, listed(discoverOrFile(path, intents && [...intents.keys()]))),
          areAll: isPattern(path) || statOf(path)?.isDirectory() === true,
        };
  const check = checkFiles({
    plan,
    ideas: entriesAt(flags.ideas),
    pools: flags.pool?.map(filesAt) ?? [],
    reports: flags.report?.map(filesAt) ?? [],
  });
  return {
    stdout: flags.format === 'json' ? json(check) : `${checkVerdict(check)}\n`,
    diagnostics: check.diagnostics,
    exitCode: check.ok ? EXIT.done : EXIT.gateFailed,
  };
}
