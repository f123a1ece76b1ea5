// fixtures/stored holds files as each released format version wrote them. They are never rewritten.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { runIn } from './support/run.js';

const files = readdirSync('fixtures/stored', { recursive: true }).filter((name) => name.includes('.'));

test.each(files)('%s opens whole', (name) => {
  const path = `fixtures/stored/${name}`;
  expect(runIn('.', `show ${path} --format json`).json).toMatchObject(parse(readFileSync(path, 'utf8')));
  const next = name.includes('allocation') ? `measure ${path} fixtures/example/reports` : `trend ${path}`;
  expect(runIn('.', next)).toMatchObject({ status: 0, stdout: expect.stringContaining('collapsed') });
});
