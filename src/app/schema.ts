import { schemas } from '../generated/schemas.js';
import { finding } from '../messages/diagnostics.js';
import { overridden } from '../model/agenda.js';
import { suggestion } from '../model/labels.js';
import { json } from '../render/data.js';
import { poolSchema, reportSchema } from '../render/structured-schema.js';
import { refuse } from '../uses/input-error.js';
import { EXIT } from './exit-codes.js';
import { load } from './inputs.js';
import type { Outcome } from './outputs.js';

export interface SchemaFlags {
  readonly agenda?: string;
  readonly round?: string;
}

export function runSchema(name: string, { agenda: path, round }: SchemaFlags): Outcome {
  const names = Object.keys(schemas) as (keyof typeof schemas)[];
  const format =
    names.find((known) => known === name) ??
    refuse(finding('bad_choice', name, suggestion(name, names), names));
  if (path === undefined) return { stdout: json(schemas[format]), diagnostics: [], exitCode: EXIT.done };
  if (format !== 'pool' && format !== 'report') refuse(finding('agenda_not_used', format));
  const { agenda, diagnostics } = load(path, ['agenda', 'allocation']);
  return {
    stdout: json((format === 'pool' ? poolSchema : reportSchema)(overridden(agenda, { round }))),
    diagnostics,
    exitCode: EXIT.done,
  };
}
