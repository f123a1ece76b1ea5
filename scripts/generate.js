// Derives src/generated/: types and validators from schemas/, so that they cannot drift from the formats, and word lists.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import Ajv from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import stopword from 'stopword';
import { compile } from 'json-schema-to-typescript';

const FORMATS = [
  'agenda',
  'pool',
  'report',
  'allocation',
  'measurement',
  'trend',
  'check',
  'audit',
  'sweep',
  'ideas',
  'tried',
  'next',
  'round',
  'works',
];
const VALIDATED = ['agenda', 'ideas', 'allocation', 'measurement', 'audit', 'sweep', 'round', 'works'];

const schemaOf = (format) => JSON.parse(readFileSync(`schemas/${format}.schema.json`, 'utf8'));
const write = (name, text) => writeFileSync(`src/generated/${name}`, text);

rmSync('src/generated', { recursive: true, force: true });
mkdirSync('src/generated');

for (const format of FORMATS) {
  const options = { additionalProperties: false, format: false, maxItems: -1, ignoreMinAndMaxItems: true };
  write(`${format}.ts`, await compile(forTypes(schemaOf(format)), format, options));
}

const schemas = Object.fromEntries(FORMATS.map((format) => [format, schemaOf(format)]));
write(
  'schemas.ts',
  `export const schemas: Record<${FORMATS.map((format) => `'${format}'`).join(' | ')}, object> = ${JSON.stringify(schemas)};`,
);

// Compiled ahead of time: compiling a schema at run time would take longer than most commands do.
for (const format of VALIDATED) {
  const ajv = new Ajv({
    code: { source: true, esm: true },
    allErrors: format === 'agenda' || format === 'ideas',
    allowUnionTypes: true,
    ownProperties: true,
    inlineRefs: false,
  });
  write(`validate-${format}.js`, standalone(ajv, ajv.compile(withoutDescriptions(schemaOf(format)))));
  write(
    `validate-${format}.d.ts`,
    `export const validate: ((data: unknown) => boolean) & { errors?: import('ajv').ErrorObject[] | null };`,
  );
}

// One string a language loads faster than the package's 62 arrays. These languages part their words by spaces.
const LANGUAGES =
  'eng por spa fra deu ita nld pol ces ron hun fin swe dan nob tur rus ukr ind vie hin ara'.split(' ');
const lists = LANGUAGES.map((language) =>
  stopword[language].filter((word) => /^[\p{L}\p{M}]+$/u.test(word)).join(' '),
);
write('function-words.ts', `export const functionWords: readonly string[] = ${JSON.stringify(lists)};`);

/** A validator embeds its schema, which each run would then have to load with all of its prose. */
function withoutDescriptions(schema) {
  const isProse = (key, value) => key === 'description' && typeof value === 'string';
  return JSON.parse(JSON.stringify(schema, (key, value) => (isProse(key, value) ? undefined : value)));
}

/** The x-* keys would become an index signature, which would let any misspelt key through the compiler. */
function forTypes(schema) {
  return JSON.parse(
    JSON.stringify(schema, (key, value) => (key === 'patternProperties' ? undefined : value)),
  );
}
