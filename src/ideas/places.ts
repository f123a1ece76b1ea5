// Where patches act. Agents that make one change rewrite the same lines, in other words and with other new code.
import { groupBy, unique } from '../base/collections.js';
import { hashOf, mixHash } from '../base/hash.js';
import { rankCounts } from '../base/order.js';
import { isTest } from '../changes/excerpt.js';
import type { Footprint } from '../changes/footprint.js';
import { without, type Site } from '../changes/patch.js';
import type { Conflict } from '../formats.js';
import type { Vector } from './vectors.js';
import type { Work } from './work.js';

/** Two patches in the very same place add this to the similarity of their texts. */
export const SAME_PLACE = 0.5;

/** Any two patches start this far apart, so that a shared place alone joins nothing. */
export const OTHER_PLACE = 0.22;

/** Only the lines of lowest hash are kept. They are a fair sample, so a patch of any size costs the same. */
const KEPT = 512;

/** A result lists this many conflicts. */
const MAX_CONFLICTS = 50;

/** A change is compared with so many earlier ones of its file. */
const COMPARED = 200;

const featuresOf = ({ path }: Pick<Site, 'path'>, lines: Uint32Array): number[] => {
  const file = hashOf(path);
  return Array.from(lines, (line) => mixHash(file, line) | 0);
};

/** The product of two is SAME_PLACE times their cosine. It is empty where a patch only adds files. */
export function placeOf({ sites }: Footprint): Vector {
  const features = Int32Array.from(new Set(sites.flatMap((site) => featuresOf(site, site.around))))
    .sort()
    .slice(0, KEPT);
  return {
    features,
    weights: new Float32Array(features.length).fill(Math.sqrt(SAME_PLACE / features.length)),
  };
}

/** Returns the file in which some patches have the most lines in common. */
export function commonFile(footprints: readonly Footprint[]): string | null {
  const sites = footprints.flatMap((footprint) => footprint.sites);
  const shared = [...groupBy(sites, ({ path }) => path)].map(([path, same]) => {
    const lines = same.flatMap(({ around }) => unique(around));
    return [path, lines.length - unique(lines).length] as const;
  });
  return rankCounts(shared)[0]?.[0] ?? null;
}

/**
 * The pairs of works that `matters` lets through, and whose patches change the same or neighbouring lines, as git has it.
 * Lines can be told by their numbers only where all `startAlike`, from one commit.
 */
export function conflictsAmong(
  works: readonly Work[],
  matters: (a: number, b: number) => boolean,
  nameOf: (position: number) => string,
  startAlike = false,
): Conflict[] {
  const holders = new Map<string, { a: number; other: Site }[]>();
  const found = new Map<string, Conflict>();
  for (const [b, { patch }] of works.entries())
    for (const site of patch?.touched ?? []) {
      const earlier = holders.get(site.path) ?? [];
      for (const { a, other } of earlier.slice(-COMPARED)) {
        if (a === b || found.has(`${a} ${b}`) || !matters(a, b)) continue;
        if (!((startAlike ? comeWithin(site, other, 0) : null) ?? shareLines(site, other))) continue;
        found.set(`${a} ${b}`, { a: nameOf(a), b: nameOf(b), file: site.path });
        if (found.size === MAX_CONFLICTS) return [...found.values()];
      }
      earlier.push({ a: b, other: site });
      holders.set(site.path, earlier);
    }
  return [...found.values()];
}

const shareLines = (a: Site, b: Site): boolean =>
  without(a.rewritten, b.rewritten).length < a.rewritten.length;

/** Changes within so many lines of each other may be one idea, whatever is said of them. */
const NEAR_LINES = 20;

/** Whether some two changes to a file have at most `gap` untouched lines between them. null where the diffs do not say. */
function comeWithin(a: Site, b: Site, gap: number): boolean | null {
  const { stretches: theirs } = b;
  return (
    a.stretches &&
    theirs &&
    a.stretches.some(([from, to]) => theirs.some(([start, end]) => start - to <= gap && from - end <= gap))
  );
}

function actNear(a: Footprint, b: Footprint): boolean {
  const theirs = groupBy(b.sites, ({ path }) => path);
  return a.sites.some((site) =>
    theirs.get(site.path)?.some(
      // Two patches may count lines from different commits, so the same rewritten line is near too.
      (other) => (comeWithin(site, other, NEAR_LINES - 1) ?? true) || shareLines(site, other),
    ),
  );
}

/** A patch that only adds files has no place. It proves no difference, since one idea may be added under any name. */
export const hasPlace = (patch: Work['patch']): patch is Footprint => (patch?.sites.length ?? 0) > 0;

export const lieFarApart = (a: Work['patch'], b: Work['patch']): boolean =>
  hasPlace(a) && hasPlace(b) && !actNear(a, b);

/** These names are those of data, output or a throwaway script. */
const SCRATCH =
  /(^|\/)[^./]*$|\.(txt|jsonl?|[ct]sv|xml|html|diff|patch|snap|svg)$|(^|[/._-])(debug|tmp|temp|scratch|repro|verify|output)/i;

/**
 * Whether two patches add some of the same files, while the rest of their work is unrelated. Those files are
 * strays, unless they are all the new code that there is.
 */
export function shareOnlyStrays(a: Footprint, b: Footprint): boolean {
  const shared = a.newFiles.filter((path) => b.newFiles.includes(path));
  const areScratch = shared.every((path) => SCRATCH.test(path) || isTest(path));
  const hasMore = ({ sites, newFiles }: Footprint): boolean =>
    newFiles.some((path) => !shared.includes(path) && !isTest(path)) || (areScratch && sites.length > 0);
  return shared.length > 0 && hasMore(a) && hasMore(b) && !actNear(a, b);
}
