// Two patches are one idea where half or more of their runs of four tokens are the same. In trial logs
// that held with a precision of 0.93, though for only one in twenty of the pairs with the same idea.
import { unique } from '../base/collections.js';
import { hashOf, mixHash } from '../base/hash.js';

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
  const kept = new Uint32Array(4 * KEPT);
  let [size, ceiling] = [0, Infinity];
  function keepLowest(): void {
    const lowest = kept
      .subarray(0, size)
      .sort()
      .filter((hash, at, all) => at === 0 || hash !== all[at - 1])
      .subarray(0, KEPT);
    kept.set(lowest);
    [size, ceiling] = [lowest.length, lowest[KEPT - 1] ?? Infinity];
  }
  // The hashes of the last one, two and three tokens, each of which the next token extends.
  let [one, two, three, seen] = [0, 0, 0, 0];
  for (const line of addedLines)
    for (const token of line.match(/[\w\u0080-\uffff]+|\S/g) ?? []) {
      const hash = hashOf(token);
      const run = mixHash(three, hash);
      three = mixHash(two, hash);
      two = mixHash(one, hash);
      one = mixHash(0, hash);
      if (++seen >= SHINGLE && run < ceiling) kept[size++] = run;
      if (size === kept.length) keepLowest();
    }
  keepLowest();
  return size < FEWEST ? null : kept.slice(0, size);
}

/** The share that both have, of the lowest hashes that either has. */
function overlap(a: Sketch, b: Sketch): number {
  let [inA, inB, sample, shared] = [0, 0, 0, 0];
  for (; sample < KEPT && (inA < a.length || inB < b.length); sample++) {
    const order = (a[inA] ?? Infinity) - (b[inB] ?? Infinity);
    if (order <= 0) inA++;
    if (order >= 0) inB++;
    if (order === 0) shared++;
  }
  return shared / sample;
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
