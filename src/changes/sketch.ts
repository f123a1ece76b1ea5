// Two patches are one idea where half or more of their runs of four tokens are the same. In trial logs
// that held with a precision of 0.93, though for only one in twenty of the pairs with the same idea.
import { unique } from '../base/collections.js';
import { hashOf, mixed } from '../base/hash.js';

/** The tokens in a run. */
const SHINGLE = 4;
/** The share of runs from which two patches are the same. */
const SAME = 0.5;

/** A patch with fewer runs, such as one import, says too little. */
const FEWEST = 5;

/** Only the runs of lowest hash are kept. They are a fair sample, so a patch of any size costs the same. */
const KEPT = 512;

/** Patches are paired by their few runs of lowest hash, since similar patches share most of those. */
const PROBES = 8;
/** So many earlier patches are tried for each such run, so that the work is linear. */
const TRIES = 16;

export function sketchOf(addedLines: Iterable<string>): Sketch | null {
  let kept = new Set<number>();
  let ceiling = Infinity;
  const lowest = (): Uint32Array => Uint32Array.from(kept).sort().slice(0, KEPT);
  const recent: number[] = [];
  for (const line of addedLines) {
    for (const [token] of line.matchAll(/[\w\u0080-\uffff]+|\S/g)) {
      if (recent.push(hashOf(token)) > SHINGLE) recent.shift();
      const hash = recent.reduce(mixed, 0);
      if (recent.length < SHINGLE || hash > ceiling) continue;
      if (kept.add(hash).size < 4 * KEPT) continue;
      const sample = lowest();
      [kept, ceiling] = [new Set(sample), sample.at(-1)!];
    }
  }
  return kept.size < FEWEST ? null : lowest();
}

function overlap(a: Sketch, b: Sketch): number {
  const [inA, inB] = [new Set(a), new Set(b)];
  const sample = Uint32Array.from(new Set([...a, ...b]))
    .sort()
    .slice(0, KEPT);
  return sample.filter((hash) => inA.has(hash) && inB.has(hash)).length / sample.length;
}

/** Pairs of positions whose patches are nearly the same: enough of them to connect each group. */
export function samePatches(sketches: readonly (Sketch | null | undefined)[]): { a: number; b: number }[] {
  const holders = new Map<number, number[]>();
  return sketches.flatMap((sketch, position) => {
    const probes = [...(sketch?.subarray(0, PROBES) ?? [])];
    const earlier = unique(probes.flatMap((hash) => holders.get(hash)?.slice(-TRIES) ?? []));
    for (const hash of probes) (holders.get(hash) ?? holders.set(hash, []).get(hash)!).push(position);
    return earlier
      .filter((other) => overlap(sketch!, sketches[other]!) >= SAME)
      .map((other) => ({ a: other, b: position }));
  });
}

/** A sample of the code that a patch adds, as sorted hashes. */
export type Sketch = Uint32Array;
