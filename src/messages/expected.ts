import { series } from './words.js';

const TYPES: Readonly<Record<string, string>> = {
  object: 'a map',
  array: 'a list',
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
};

/** What each keyword of a JSON Schema asks for, to follow "must be". */
export const EXPECTED: Readonly<Record<string, (facts: Readonly<Record<string, unknown>>) => string>> = {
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
