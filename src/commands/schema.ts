import { refuse } from '../base/diagnostics.js';
import { series } from '../base/words.js';
import { aboutBriefs } from '../briefs/messages.js';
import { poolSchema, reportSchema } from '../briefs/structured-schema.js';
import { schemas } from '../generated/schemas.js';
import { json } from '../output/data.js';
import { overridden } from '../round/agenda.js';
import { command, option, required } from './command.js';
import type { Outcome } from './door/streams.js';
import { input, oneOfThese } from './holdings.js';
import { load } from './inputs.js';
import { roundOption } from './shared-options.js';

const NAMES = Object.keys(schemas) as (keyof typeof schemas)[];

export const schemaCommand = command({
  summary: 'print the JSON Schema of a format',
  description: 'Print the JSON Schema of a file format.',
  examples: ['cohort schema pool --agenda agenda.yaml'],
  arguments: { name: required('<format>', oneOfThese(NAMES), series(NAMES, Infinity, 'or')) },
  options: {
    agenda: option(
      '<file>',
      input('an agenda'),
      "fit the pool or report schema to this agenda, for an LLM's structured output",
    ),
    round: roundOption,
  },
  flags: {},

  start({ name, agenda: given, round }): Outcome {
    if (!given) return { stdout: json(schemas[name]) };
    if (name !== 'pool' && name !== 'report') refuse(aboutBriefs.agenda_not_used(name));
    const { agenda, diagnostics } = load(given, ['agenda', 'allocation']);
    return {
      stdout: json((name === 'pool' ? poolSchema : reportSchema)(overridden(agenda, { round }))),
      diagnostics,
    };
  },

  run: (start) => start(),
});
