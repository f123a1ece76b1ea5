import type { Command } from 'commander';
import type { CheckFlags } from '../app/check.js';
import { agentsFlag, example, formatFlag, repeated, roundFlag } from './flags.js';
import { finish } from './streams.js';

export function addCheck(program: Command): void {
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
    .addHelpText('after', example('cohort check agenda.yaml --pool candidates/ada.yaml'))
    .action(async (path: string, flags: CheckFlags) =>
      finish((await import('../app/check.js')).runCheck(path, flags)),
    );
}
