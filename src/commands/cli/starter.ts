import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const packageRoot = (): string =>
  dirname(createRequire(import.meta.url).resolve('cohort-allocator/package.json'));

export const skillText = (): string =>
  readFileSync(join(packageRoot(), 'skills', 'cohort', 'SKILL.md'), 'utf8');

/** The files that `cohort init` writes, by relative path. They are data, since the code knows no axis by name. */
export function starterFiles(): Map<string, string> {
  const root = packageRoot();
  const starter = join(root, 'fixtures', 'starter');
  const names = readdirSync(starter, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.yaml'))
    .sort();
  return new Map([
    ...names.map((name) => [name, readFileSync(join(starter, name), 'utf8')] as const),
    ['agenda.schema.json', readFileSync(join(root, 'schemas', 'agenda.schema.json'), 'utf8')],
  ]);
}
