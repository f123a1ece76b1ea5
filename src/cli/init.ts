import type { Command } from 'commander';
import { example } from './flags.js';
import { finish } from './streams.js';

export function addInit(program: Command): void {
  program
    .command('init')
    .summary('write a starter agenda with samples')
    .description('Write a commented agenda with sample pools and reports. Nothing is overwritten.')
    .argument('[dir]', 'where to write them', '.')
    .addHelpText('after', example('cohort init demo'))
    .action(async (folder: string) => finish((await import('../app/init.js')).runInit(folder)));
}
