// What an agent's changes say of an axis that has paths.
import { groupBy, sum, unique } from '../base/collections.js';
import { byText, rankCounts, soleLeader } from '../base/order.js';
import { globMatcher } from '../changes/globs.js';
import type { OwnChanges } from '../changes/own-work.js';
import type { ChangedFile } from '../changes/patch.js';
import type { AgentChanges } from '../formats.js';
import type { Axis } from '../round/agenda.js';
import type { Label } from '../round/labels.js';

/** A dispute names so many. */
const DECIDING_FILES = 5;
/** A measurement lists so many of an agent's counted files, and of those left out. */
const STORED_FILES = 100;

/** With less of the changed lines than one in this many, a category says nothing of the work. */
const LEAST_SHARE = 10;

export type Observation =
  | { readonly kind: 'category'; readonly category: string; readonly files: readonly string[] }
  | { readonly kind: 'tie' | 'nothing' }
  /** `rest` names where the lines that match no category went. */
  | {
      readonly kind: 'unmatched';
      readonly most: number;
      readonly total: number;
      readonly rest: readonly string[];
    };

const linesIn = (files: readonly ChangedFile[]): number => sum(files.map(({ lines }) => lines));
const largestFirst = <File extends ChangedFile>(files: readonly File[]): File[] =>
  files.toSorted((a, b) => b.lines - a.lines || byText(a.path, b.path));

export function observerOfPaths({ paths }: Axis): (changed: readonly ChangedFile[]) => Observation {
  const matchers = [...paths].map(([category, globs]) => ({ category, matches: globMatcher(globs) }));
  return observer(({ path }) => matchers.find(({ matches }) => matches(path))?.category ?? null);
}

export function observer(
  categoryOf: (file: ChangedFile) => Label,
): (changed: readonly ChangedFile[]) => Observation {
  const linesBy = (groups: ReadonlyMap<string, ChangedFile[]>): [string, number][] =>
    [...groups].map(([name, files]) => [name, linesIn(files)]);

  return (changed) => {
    const groups = groupBy(changed, categoryOf);
    const [top, most = 0] = rankCounts(linesBy(groups))[0] ?? [];
    const total = linesIn(changed);
    if (total === 0) return { kind: 'nothing' };
    if (most * LEAST_SHARE < total) {
      const places = groupBy(changed, (file) => {
        const category = categoryOf(file);
        return category === null
          ? file.path.replace(/(?<=\/)[^/]*$/, '')
          : category === top
            ? null
            : category;
      });
      return {
        kind: 'unmatched',
        most,
        total,
        rest: rankCounts(linesBy(places)).map(([place, lines]) => `${place} (${lines})`),
      };
    }
    const category = soleLeader(linesBy(groups));
    if (category === null) return { kind: 'tie' };
    return {
      kind: 'category',
      category,
      files: unique(largestFirst(groups.get(category)!).map(({ path }) => path)).slice(0, DECIDING_FILES),
    };
  };
}

/** What was counted and what was left out, as a measurement stores it. */
export function changesOf(agent: string, { counted, leftOut }: OwnChanges): AgentChanges {
  return {
    agent,
    files: counted.length,
    lines: linesIn(counted),
    counted: largestFirst(counted)
      .slice(0, STORED_FILES)
      .map(({ path, lines }) => ({ path, lines })),
    left_out: largestFirst(leftOut).slice(0, STORED_FILES),
  };
}
