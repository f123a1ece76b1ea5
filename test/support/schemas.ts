import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect } from 'vitest';

const ajv = new Ajv({ allowUnionTypes: true, ownProperties: true });
const validators = new Map();

/** The shipped schemas let later releases add fields. Here they are closed, so that no field goes undocumented. */
function closed(_, schema) {
  return schema?.required && schema.properties ? { additionalProperties: false, ...schema } : schema;
}

export function expectValid(format, document) {
  if (!validators.has(format))
    validators.set(
      format,
      ajv.compile(JSON.parse(readFileSync(`schemas/${format}.schema.json`, 'utf8'), closed)),
    );
  const validate = validators.get(format);
  validate(document);
  expect(validate.errors).toBeNull();
  if (format === 'allocation') expectValid('agenda', document.agenda);
}
