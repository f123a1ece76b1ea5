import { refuse } from '../base/diagnostics.js';
import { series } from '../base/words.js';
import { aboutBriefs } from '../briefs/messages.js';
import { poolSchema, reportSchema } from '../briefs/structured-schema.js';
import { schemas } from '../generated/schemas.js';
import { loadDocument } from '../inputs/load.js';
import { json } from '../output/data.js';
import { withOverrides } from '../round/agenda.js';
import { defineCommand, option, requiredOption } from './command.js';
import type { Outcome } from './frontends/streams.js';
import { choiceOf, inputOf } from './option-types.js';
import { roundOption } from './shared-options.js';

const NAMES = Object.keys(schemas) as (keyof typeof schemas)[];

export const schemaCommand = defineCommand({
  summary: 'print the JSON Schema of a format',
  description: 'Print the JSON Schema of a file format.',
  examples: ['cohort schema pool --agenda agenda.yaml'],
  arguments: { name: requiredOption('<format>', choiceOf(NAMES), series(NAMES, Infinity, 'or')) },
  options: {
    agenda: option(
      '<file>',
      inputOf('an agenda'),
      "fit the pool or report schema to this agenda, for an LLM's structured output",
    ),
    round: roundOption,
  },
  flags: {},

  start({ name, agenda: given, round }): Outcome {
    if (!given) return { stdout: json(schemas[name]) };
    if (name !== 'pool' && name !== 'report') refuse(aboutBriefs.agenda_not_used(name));
    const { agenda, diagnostics } = loadDocument(given, ['agenda', 'allocation']);
    return {
      stdout: json((name === 'pool' ? poolSchema : reportSchema)(withOverrides(agenda, { round }))),
      diagnostics,
    };
  },

  run: (start) => start(),
});
