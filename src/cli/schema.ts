import type { Command } from 'commander';
import type { SchemaFlags } from '../app/schema.js';
import { example, roundFlag } from './flags.js';
import { finish } from './streams.js';

export function addSchema(program: Command): void {
  program
    .command('schema')
    .summary('print the JSON Schema of a format')
    .description('Print the JSON Schema of a file format.')
    .argument('<format>', 'agenda, pool, report, allocation, measurement, trend, check, audit or sweep')
    .option('--agenda <file>', "fit the pool or report schema to this agenda, for an LLM's structured output")
    .addOption(roundFlag())
    .addHelpText('after', example('cohort schema pool --agenda agenda.yaml'))
    .action(async (name: string, flags: SchemaFlags) =>
      finish((await import('../app/schema.js')).runSchema(name, flags)),
    );
}
