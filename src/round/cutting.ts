// Cuts files into one part for each agent: runs of neighbours by path, as equal in lines as they can be.
import { sum, tally, unique } from '../base/collections.js';
import { byText } from '../base/order.js';
import type { Part } from '../formats.js';

export interface SizedFile {
  readonly path: string;
  readonly lines: number;
}

/** A cut moves to a folder's edge by up to this share of an equal part. */
const DETOUR = 0.1;

/** There must be at least as many files as agents. */
export function cutIntoParts(unsorted: readonly SizedFile[], agents: readonly string[]): Part[] {
  const files = unsorted.toSorted((a, b) => byText(a.path, b.path));
  const ends = bestEnds(files, agents.length);
  const filesPerFolder = tally(files.flatMap(({ path }) => foldersOf(path)));
  return agents.map((agent, at) => {
    const own = files.slice(ends[at - 1] ?? 0, ends[at]);
    const ownPerFolder = tally(own.flatMap(({ path }) => foldersOf(path)));
    const isWhole = (folder: string): boolean =>
      ownPerFolder.get(folder) === filesPerFolder.get(folder) && ownPerFolder.get(folder) !== 1;
    const paths = unique(own.map(({ path }) => foldersOf(path).find(isWhole) ?? path));
    return { agent, paths, files: own.length, lines: sum(own.map(({ lines }) => lines)) };
  });
}

/** Returns a/ and a/b/ for a/b/c. */
const foldersOf = (path: string): string[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));

/** What speaks against a cut between two neighbours, from 0 to 1. An edge is the better, the higher up it lies. */
function flawOfCut(before: string, after: string): number {
  const [left, right] = [foldersOf(before), foldersOf(after)];
  if (left.at(-1) === right.at(-1)) return 1;
  const depth = left.filter((folder) => right.includes(folder)).length;
  return depth / (depth + 1) / 4;
}

/** Returns where each run ends, such that the squares of the runs' sizes, with the flaws of the cuts, add up to least. */
function bestEnds(files: readonly SizedFile[], runs: number): number[] {
  const linesBefore = [0];
  for (const { lines } of files) linesBefore.push(linesBefore.at(-1)! + lines);
  // To move a cut by d lines from an even split adds 2d² to the squares.
  const worstFlaw = 2 * ((DETOUR * linesBefore.at(-1)!) / runs) ** 2;
  const flawAt = files.map(({ path }, at) =>
    at === 0 ? 0 : worstFlaw * flawOfCut(files[at - 1]!.path, path),
  );

  // `costs[end]` is the least cost of the first `end` files in the runs so far, and `starts[end]` where the last begins.
  let costs = linesBefore.map((lines) => lines ** 2);
  const startsByRun: Int32Array[] = [];
  for (let run = 1; run < runs; run++) {
    const earlier = costs;
    const starts = new Int32Array(files.length + 1);
    costs = earlier.map(() => Infinity);
    // A later end never has an earlier start, so each half of the ends looks at only its own side of the starts.
    const solve = (firstEnd: number, lastEnd: number, firstStart: number, lastStart: number): void => {
      if (firstEnd > lastEnd) return;
      const end = (firstEnd + lastEnd) >> 1;
      for (let start = firstStart; start <= Math.min(lastStart, end - 1); start++) {
        const cost = earlier[start]! + flawAt[start]! + (linesBefore[end]! - linesBefore[start]!) ** 2;
        if (cost >= costs[end]!) continue;
        costs[end] = cost;
        starts[end] = start;
      }
      solve(firstEnd, end - 1, firstStart, starts[end]!);
      solve(end + 1, lastEnd, starts[end]!, lastStart);
    };
    solve(run + 1, files.length, run, files.length - 1);
    startsByRun.push(starts);
  }
  const ends = [files.length];
  for (const starts of startsByRun.reverse()) ends.unshift(starts[ends[0]!]!);
  return ends;
}
