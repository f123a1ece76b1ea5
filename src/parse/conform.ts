// Checks a file that a person wrote against its schema, after reading its keys and scalars the way the schema means them.
import type { ErrorObject } from 'ajv';
import { isRecord, own, setOwn } from '../base/collections.js';
import { pointerTo, stepsOf, type Path } from '../base/pointer.js';
import { keyOf, suggestion } from '../base/spelling.js';
import { series } from '../base/words.js';
import type { AgendaFile } from '../formats.js';
import type { Field } from './field.js';
import { aboutSyntax } from './messages.js';
import { booleanIn, numberIn } from './scalars.js';

interface Schema {
  readonly $ref?: string;
  readonly definitions?: Readonly<Record<string, Schema>>;
  readonly description?: string;
  readonly type?: string | readonly string[];
  readonly const?: unknown;
  readonly enum?: readonly string[];
  readonly items?: Schema;
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | boolean;
}

/** A valid file, and the field that each part of it came from. */
export interface Conformed<File = AgendaFile> {
  readonly file: File;
  readonly at: (...path: Path) => Field;
}

type Validate = ((data: unknown) => boolean) & { errors?: ErrorObject[] | null };

/** Reports every fault on the fields, and returns null where there is one. */
export function conform<File>(root: Field, schema: Schema, validate: Validate): Conformed<File> | null {
  const visited = new Map<string, { field: Field; rule: Schema }>();

  function read(field: Field, reference: Schema, path: Path): unknown {
    const rule = reference.$ref ? schema.definitions![reference.$ref.split('/').at(-1)!]! : reference;
    visited.set(pointerTo(path), { field, rule });
    if (field.isList && rule.items)
      return field.children().map((item) => read(item, rule.items!, [...path, item.key]));
    if (!field.isMap) return scalar(field, rule);
    const value: Record<string, unknown> = {};
    for (const child of field.children()) {
      if (child.value === undefined) continue;
      const key = properKey(child, rule, value);
      const inner = own(rule.properties ?? {}, key) ?? rule.additionalProperties;
      setOwn(value, key, isRecord(inner) ? read(child, inner, [...path, key]) : child.value);
    }
    return value;
  }

  const file = read(root, schema, []);
  if (validate(file))
    return { file: file as File, at: (...path) => visited.get(pointerTo(path))?.field ?? root };
  for (const error of validate.errors ?? []) {
    const { field, rule } = visited.get(error.instancePath) ?? { field: root, rule: schema };
    explain(error, field, rule);
  }
  return null;
}

function properKey(child: Field, rule: Schema, taken: object): string {
  const written = String(child.key);
  const key = Object.keys(rule.properties ?? {}).find((name) => keyOf(name) === keyOf(written));
  if (key === undefined || key === written || key in taken || child.parent?.at(key).value !== undefined)
    return written;
  child.reportKey(aboutSyntax.key_spelling(written, key));
  return key;
}

function scalar(field: Field, rule: Schema): unknown {
  const { value } = field;
  const types = [rule.type ?? (rule.enum ? 'string' : 'number')].flat();
  const numeric = types.includes('number') || types.includes('integer');
  if (value === null)
    return types.includes('string') && !types.includes('null') ? field.spelling() || null : null;
  if (types.includes('boolean')) return booleanIn(value) ?? value;
  // A rule that lists text first takes a number as the text that it was spelled as.
  if (types[0] === 'string' || (types.includes('string') && !numeric)) return field.text() ?? value;
  if (typeof value !== 'string' || !numeric) return value;
  const number = numberIn(value);
  if (number === null)
    return value
      .trim()
      .replace(/^(\d+),(\d{1,2})(?=\s?%$)/, '$1.$2')
      .replace(/\s%$/, '%');
  field.report(aboutSyntax.number_as_text(value, number));
  return number;
}

function explain({ keyword, params, instancePath }: ErrorObject, field: Field, rule: Schema): void {
  const facts = params as Record<string, string>;
  if (keyword === 'additionalProperties') {
    const [key, keys] = [facts.additionalProperty!, Object.keys(rule.properties ?? {})];
    field.at(key).reportKey(aboutSyntax.unknown_key(key, suggestion(key, keys), keys));
  } else if (keyword === 'required') {
    field.report(
      aboutSyntax.missing_key(
        facts.missingProperty!,
        rule.properties?.[facts.missingProperty!]?.description ?? '',
      ),
    );
  } else if (rule.enum) {
    const written = field.text() ?? '';
    field.report(aboutSyntax.bad_choice(written, suggestion(written, rule.enum), rule.enum));
  } else {
    const name = stepsOf(instancePath).join('.') || 'This file';
    field.report(aboutSyntax.bad_value(name, EXPECTED[keyword]?.(facts) ?? 'valid', rule.description ?? ''));
  }
}

const TYPES: Readonly<Record<string, string>> = {
  object: 'a map',
  array: 'a list',
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
};

/** What each keyword of a JSON Schema asks for, to follow "must be". */
const EXPECTED: Readonly<Record<string, (facts: Readonly<Record<string, unknown>>) => string>> = {
  type: ({ type }) =>
    series(
      String(type)
        .split(',')
        .flatMap((name) => TYPES[name] ?? []),
      9,
      'or',
    ),
  const: ({ allowedValue }) => String(allowedValue),
  minimum: ({ limit }) => `at least ${String(limit)}`,
  exclusiveMinimum: ({ limit }) => `more than ${String(limit)}`,
  maximum: ({ limit }) => `at most ${String(limit)}`,
  pattern: () => 'a number or a percentage',
  minLength: () => 'more than empty text',
  minItems: ({ limit }) => `a list of at least ${String(limit)}`,
  maxItems: ({ limit }) => `a list of at most ${String(limit)}`,
  minProperties: () => 'a map with at least one entry',
};
