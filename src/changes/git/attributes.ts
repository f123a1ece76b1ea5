// What .gitattributes says of changed files.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { groupBy, unique } from '../../base/collections.js';
import type { Repository } from './git.js';
import { blobsIn } from './objects.js';

/** The paths whose attribute has a value that counts. `flags` go to check-attr. */
function pathsWithAttribute(
  git: Repository,
  paths: readonly string[],
  attribute: string,
  counts: RegExp,
  ...flags: string[]
): Set<string> {
  if (paths.length === 0) return new Set();
  const facts = git
    .with({ input: paths.join('\0') })
    .bytes('check-attr', ...flags, '-z', '--stdin', attribute)
    .toString()
    .split('\0');
  return new Set(paths.filter((_, at) => counts.test(facts[3 * at + 2]!)));
}

const GENERATED = 'linguist-generated';

export const generatedAmong = (git: Repository, paths: readonly string[], ...flags: string[]): Set<string> =>
  pathsWithAttribute(git, paths, GENERATED, /^(set|true)$/, ...flags);

/** By the attributes that git has stored, since those are what its own copy of a file went through. */
export const filteredAmong = (git: Repository, paths: readonly string[]): Set<string> =>
  pathsWithAttribute(git, paths, 'filter', /^(?!(unspecified|unset|set)$)/, '--cached');

/**
 * The generated files of several commits. Their attributes are read through an index of our own, outside
 * the repository, and commits with the same attribute files share one.
 */
export function generatedIn(
  repository: Repository,
  commits: readonly { readonly head: string; readonly paths: readonly string[] }[],
): Set<string>[] {
  const sought = commits.map(({ paths }) => unique(paths.flatMap(attributeFilesOf)).sort());
  const found = blobsIn(
    repository,
    commits.flatMap(({ head }, at) => sought[at]!.map((file) => `${head}:${file}`)),
  );
  const indexes = commits.map(({ head }, at) => {
    const files = sought[at]!.flatMap((file) => {
      const blob = found.get(`${head}:${file}`);
      return blob ? { ...blob, file } : [];
    });
    const areSilent = !files.some(({ bytes }) => bytes.includes(GENERATED));
    return areSilent ? '' : files.map(({ id, file }) => `100644 ${id}\t${file}\0`).join('');
  });

  const scratch = mkdtempSync(join(tmpdir(), 'cohort-'));
  try {
    const answers = new Map(
      [...groupBy(commits.keys(), (at) => indexes[at]!)].map(([entries, same], number) => {
        const git = repository.with({ index: join(scratch, String(number)) });
        if (entries !== '') git.with({ input: entries }).bytes('update-index', '-z', '--index-info');
        return [entries, generatedAmong(git, unique(same.flatMap((at) => commits[at]!.paths)), '--cached')];
      }),
    );
    return indexes.map((entries) => answers.get(entries)!);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function attributeFilesOf(path: string): string[] {
  const folders = [0, ...[...path.matchAll(/\//g)].map(({ index }) => index + 1)];
  return folders.map((end) => `${path.slice(0, end)}.gitattributes`);
}
