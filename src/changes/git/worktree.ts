// What lies in a worktree: committed, staged, unstaged and untracked.
import { join } from 'node:path';
import { MAX_RESULT_BYTES } from '../../base/limits.js';
import { linesOf } from '../../base/lines.js';
import { readDiscoveredFile } from '../../base/system/files.js';
import { aboutChanges } from '../messages.js';
import { binaryPatch, linesFrom, NO_LINES, type Patch } from '../patch.js';
import { filteredAmong } from './attributes.js';
import { binaryId } from './blob.js';
import type { Checkout } from './commits.js';
import { GitFailure, type Repository } from './git.js';
import { DIFF, diffsOf, patchesIn } from './objects.js';

/** So many files are kept from git's diff by name. Any more are dropped from it afterwards. */
const MAX_ARGUMENTS = 500;

const exclusionsFor = (paths: Iterable<string>): string[] =>
  [...paths].slice(0, MAX_ARGUMENTS).map((path) => `:(exclude,literal)${path}`);

/**
 * We run no filter, so a file under one, such as Git LFS, would differ from its stored form in every line.
 * Only what was committed of those counts.
 */
export function changesOnDisk(
  { repository, head }: Checkout,
  start: string,
): { patches: Patch[]; filtered: string[] } {
  // diff-index, since `git diff` would write a refreshed index.
  const touched = repository.names('diff-index', '--name-only', '-z', '--ignore-submodules=all', head, '--');
  const others = repository.names('ls-files', '--others', '--exclude-standard', '-z');
  const filtered = filteredAmong(repository, [...touched, ...others]);

  const onDisk = patchesIn(repository.bytes('diff-index', ...DIFF, start, '--', ...exclusionsFor(filtered)));
  const committed = filtered.size > 0 ? diffsOf(repository, [[start, head]]).flat() : [];
  return {
    patches: [
      ...onDisk.filter(({ path }) => !filtered.has(path)),
      ...committed.filter(({ path }) => filtered.has(path)),
      ...untrackedPatches(
        repository,
        others.filter((path) => !filtered.has(path)),
      ),
    ],
    filtered: [...filtered],
  };
}

function untrackedPatches({ top, lines }: Repository, paths: readonly string[]): Patch[] {
  const [hash = 'sha1'] = lines('rev-parse', '--show-object-format');
  return paths.map((path) => {
    const file = join(top, path);
    const id = binaryId(file, hash);
    if (id !== null) return binaryPatch(path.replace(/\/$/, ''), 'added', id);
    const text = (): Iterable<string> => {
      const content = readDiscoveredFile(file, MAX_RESULT_BYTES);
      if ('unread' in content)
        throw new GitFailure(aboutChanges.git_failed(`${path}: ${content.unread.message}`));
      return 'bytes' in content ? linesOf(content.bytes) : [];
    };
    return { path, status: 'added', added: linesFrom(text()), removed: NO_LINES, cancelled: {}, text };
  });
}
