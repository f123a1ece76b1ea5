import type { Command } from 'commander';
import type { ShowFlags } from '../app/show.js';
import { ALL_FORMATS } from '../uses/formats.js';
import { example, formatFlag } from './flags.js';
import { display, finish } from './streams.js';

export function addShow(program: Command): void {
  program
    .command('show')
    .summary('print a stored allocation or measurement')
    .description('Print a stored allocation or measurement as its command did.')
    .argument('<file>', 'an allocation or a measurement')
    .option('--agent <id>', "tell one agent's story")
    .addOption(formatFlag(ALL_FORMATS))
    .addHelpText('after', example('cohort show allocation.json --agent ada'))
    .action(async (path: string, flags: ShowFlags) =>
      finish(await (await import('../app/show.js')).runShow(path, flags, display())),
    );
}
