import { AGENT_LIMITS, allowanceOf, MAX_DEPTH, type Allowance } from '../base/limits.js';
import { Field } from './field.js';
import { aboutSyntax } from './messages.js';
import { parseWhole } from './syntax/parse.js';

/** All that one document encodes draws on one allowance. A document is known by its list of findings. */
const allowances = new WeakMap<object, Allowance>();

/** A list or a map that was encoded as a string, read. Anything else comes back as it is. */
export function decoded<F extends Field | undefined>(field: F): F | Field {
  const text = typeof field?.value === 'string' ? field.value.trim() : '';
  if (!field || !/^(\{|\[\s*(["'{\]]|$))/.test(text)) return field;
  const place = field.place() ?? { line: 1, column: 1 };
  const limits = allowances.get(field.origin.findings) ?? allowanceOf(AGENT_LIMITS);
  allowances.set(field.origin.findings, limits);
  const parsed = parseWhole({
    text,
    placeAt: () => place,
    limits: { ...limits, depth: MAX_DEPTH - 2 },
  });
  const [inner, other] = 'fields' in parsed ? parsed.fields : [];
  // A list that is cut off keeps its whole items. What a map has lost cannot be told.
  if (!inner || other || !(inner.isList || (inner.isMap && !inner.origin.cut))) return field;

  field.report(aboutSyntax.data_as_text());
  for (const { finding: found } of inner.origin.findings) field.report(found);
  return new Field(inner.value, { ...inner.origin, findings: field.origin.findings }, null, field.key);
}
