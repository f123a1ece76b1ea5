import type { Command } from 'commander';
import { example } from './flags.js';
import { finish } from './streams.js';

export function addInit(program: Command): void {
  program
    .command('init')
    .summary('write a starter agenda with samples')
    .description('Write a commented agenda with sample pools and reports. Nothing is overwritten.')
    .argument('[dir]', 'where to write them', '.')
    .option('--skill', 'write only the skill with which a coding agent runs a round for its subagents')
    .addHelpText('after', example('cohort init demo', 'cohort init --skill'))
    .action(async (folder: string, flags: { skill?: boolean }) =>
      finish((await import('../app/init.js')).runInit(folder, flags)),
    );
}
