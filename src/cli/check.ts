import type { Command } from 'commander';
import { EXIT } from '../gate/exit-codes.js';
import { discoverOrFile, isPattern, listed } from '../io/discover.js';
import { readNamed, statOf } from '../io/files.js';
import { checkVerdict } from '../messages/commands.js';
import { finding } from '../messages/diagnostics.js';
import { refuse } from '../messages/input-error.js';
import { MAX_TRANSCRIPT_BYTES } from '../read/limits.js';
import { json } from '../render/data.js';
import { checkFiles, oneDocument, type ToCheck } from '../uses/check.js';
import { planFrom } from '../uses/given.js';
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
    refuse(finding('one_stdin'));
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
