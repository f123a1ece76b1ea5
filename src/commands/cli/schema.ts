import type { Command } from 'commander';
import { refuse } from '../../base/diagnostics.js';
import { suggestion } from '../../base/spelling.js';
import { series } from '../../base/words.js';
import { aboutBriefs } from '../../briefs/messages.js';
import { poolSchema, reportSchema } from '../../briefs/structured-schema.js';
import { schemas } from '../../generated/schemas.js';
import { EXIT } from '../../measure/gates.js';
import { json } from '../../output/data.js';
import { aboutSyntax } from '../../parse/messages.js';
import { overridden } from '../../round/agenda.js';
import { example, roundFlag } from './flags.js';
import { load } from './inputs.js';
import { finishing, type Outcome } from './streams.js';

interface SchemaFlags {
  readonly agenda?: string;
  readonly round?: string;
}

export function add(program: Command): void {
  program
    .command('schema')
    .summary('print the JSON Schema of a format')
    .description('Print the JSON Schema of a file format.')
    .argument('<format>', series(Object.keys(schemas), Infinity, 'or'))
    .option('--agenda <file>', "fit the pool or report schema to this agenda, for an LLM's structured output")
    .addOption(roundFlag())
    .addHelpText('after', example('cohort schema pool --agenda agenda.yaml'))
    .action(finishing(runSchema));
}

function runSchema(name: string, { agenda: path, round }: SchemaFlags): Outcome {
  const names = Object.keys(schemas) as (keyof typeof schemas)[];
  const format =
    names.find((known) => known === name) ??
    refuse(aboutSyntax.bad_choice(name, suggestion(name, names), names));
  if (path === undefined) return { stdout: json(schemas[format]), diagnostics: [], exitCode: EXIT.done };
  if (format !== 'pool' && format !== 'report') refuse(aboutBriefs.agenda_not_used(format));
  const { agenda, diagnostics } = load(path, ['agenda', 'allocation']);
  return {
    stdout: json((format === 'pool' ? poolSchema : reportSchema)(overridden(agenda, { round }))),
    diagnostics,
    exitCode: EXIT.done,
  };
}
