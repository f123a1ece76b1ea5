import { isPlaceholder } from '../base/spelling.js';
import { figure } from '../base/words.js';
import type { Assignment, Closed } from '../formats.js';
import type { Agenda } from './agenda.js';
import type { LabelRow } from './labels.js';

export interface Candidate {
  readonly id: string;
  /** null where the pool gives no finite number. */
  readonly quality: number | null;
  readonly labels: LabelRow;
  /** Its title and summary. */
  readonly text: string;
  readonly rejected: boolean;
  /** The candidate as its agent wrote it. */
  readonly plan: Readonly<Record<string, unknown>>;
  /** The closed idea that it repeats. */
  readonly repeats?: Closed | undefined;
  /** Earlier work that did not help, and is like it without closing it. */
  readonly resembles?: Closed | undefined;
  /** What to call that work, where it would close it if the two were settled to be one idea. */
  readonly wouldBeClosedBy?: string | undefined;
  /** A person's order closed it by its words. */
  readonly isClosedByWords?: boolean | undefined;
  readonly spellings?: Record<string, string> | undefined;
}

/** What came from one agent in this round. */
export type Pool = { readonly agent: string } & (
  | {
      readonly state: 'read';
      readonly file: string;
      readonly choice: string | null;
      readonly candidates: readonly Candidate[];
    }
  | { readonly state: 'unreadable'; readonly files: readonly string[]; readonly why: string }
  | { readonly state: 'stale'; readonly file: string; readonly round: string | null }
  | { readonly state: 'missing' }
);

export function candidatesOf(pool: Pool): readonly Candidate[] {
  return pool.state === 'read' ? pool.candidates : [];
}

export function withCandidates(
  pools: readonly Pool[],
  change: (candidate: Candidate, agent: string) => Candidate,
): Pool[] {
  return pools.map((pool) =>
    pool.state === 'read'
      ? { ...pool, candidates: pool.candidates.map((one) => change(one, pool.agent)) }
      : pool,
  );
}

export type Flaw = 'rejected' | 'no_quality' | 'low_quality';

/** What keeps a candidate from being usable, or null where it is usable. */
export function flawOf({ rejected, quality }: Candidate, { scale, minQuality }: Agenda): Flaw | null {
  if (rejected) return 'rejected';
  if (quality === null || (scale && (quality < scale[0] || quality > scale[1]))) return 'no_quality';
  return minQuality !== null && quality < minQuality ? 'low_quality' : null;
}

/** Its pool gave it nothing, or nothing that the cohort has room for. */
export function isSetback({ outcome, reason }: Assignment): boolean {
  return outcome === 'unassigned' || (outcome === 'fallback' && reason.code !== 'disabled');
}

/** The words by which two plans or reports are compared. */
export function textOf({ title, summary }: { title?: unknown; summary?: unknown }): string {
  if (title === undefined && summary === undefined) return '';
  return new Array<unknown>()
    .concat(title, summary)
    .filter((part) => typeof part === 'string' && (part.length > 40 || !isPlaceholder(part)))
    .join('\n')
    .trim();
}

export function flawClause(flaw: Flaw, quality: number | null, { scale, minQuality }: Agenda): string {
  if (flaw === 'rejected') return 'it did not pass review';
  if (quality === null) return 'it has no quality';
  if (flaw === 'low_quality')
    return `its quality ${figure(quality)} is below the minimum of ${figure(minQuality)}`;
  return `its quality ${figure(quality)} is outside the scale of ${scale?.join(' to ')}`;
}
