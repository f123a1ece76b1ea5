import picomatch from 'picomatch';
import type { Axis } from '../model/agenda.js';
import { groupBy, sum, unique } from '../model/collections.js';
import { byText, soleLeader } from '../model/order.js';
import type { ChangedFile } from '../model/report.js';
import type { Observation } from './members.js';

const SHOWN_FILES = 5;

/** What each agent's changes say of an axis: the category with the most changed lines. null where no file matches. */
export function observer(axis: Axis): (changed: readonly ChangedFile[]) => Observation | null {
  const matchers = [...axis.paths].map(([category, globs]) => ({ category, matches: matcherOf(globs) }));
  return (changed) => {
    const groups = groupBy(
      changed,
      ({ path }) => matchers.find(({ matches }) => matches(path))?.category ?? null,
    );
    if (groups.size === 0) return null;
    const category = soleLeader(
      [...groups].map(([name, files]) => [name, sum(files.map(({ lines }) => lines))]),
    );
    const deciding = (category === null ? [] : groups.get(category)!).toSorted(
      (a, b) => b.lines - a.lines || byText(a.path, b.path),
    );
    return { category, files: unique(deciding.map(({ path }) => path)).slice(0, SHOWN_FILES) };
  };
}

/** As in .gitignore: a glob with no inner slash matches at any depth, a folder holds its files, and ! takes files out. */
function matcherOf(globs: readonly string[]): (path: string) => boolean {
  const expanded = (glob: string): string[] => {
    const bare = glob.normalize('NFC').replace(/\/$/, '');
    const rooted = bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`;
    return [rooted, `${rooted}/**`].filter((pattern) => pattern !== '');
  };
  const isExclusion = (glob: string): boolean => /^![^(]/.test(glob);
  const ignore = globs.filter(isExclusion).flatMap((glob) => expanded(glob.slice(1)));
  const matches = picomatch(globs.filter((glob) => !isExclusion(glob)).flatMap(expanded), {
    dot: true,
    ignore,
  });
  return (path) => matches(path.normalize('NFC'));
}
