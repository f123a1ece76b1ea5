import type { Audit, Diagnostic } from './formats.js';
import type { Work } from './ideas.js';

/** A log's row, a branch, a commit or a measured report. */
export interface Experiment extends Work {
  readonly id: string;
  readonly origin: Origin;
  readonly agent: string | null;
  readonly round: string | null;
  readonly outcome: ExperimentOutcome;
  readonly lesson: string | null;
  /** It changed nothing, and so has no idea. */
  readonly isBaseline?: true;
  /** Its metric, where it was built. */
  readonly value?: number | null | undefined;
  /** It did not help, but did no harm that could be measured either. */
  readonly isWithinNoise?: boolean;
  /** Of a branch's last commit, or of a commit, as in 2026-03-01. */
  readonly date?: string;
  /** How many lines its patch changes. */
  readonly lines?: number;
  /** For a branch: the subject of each commit. */
  readonly subjects?: readonly string[];
}

/** Where experiments come from. `name` has no folder, since results store it. */
export interface Origin {
  readonly kind: 'log' | 'measurement' | 'branch' | 'checked_out' | 'commit' | 'allocation';
  readonly name: string;
}

/** null where it is not known. */
export type ExperimentOutcome = Audit['experiments'][number]['outcome'];

/** An agent has a report in every round, so its name alone is no id. */
export function idOf({ id, round, origin }: Experiment): string {
  return origin.kind === 'measurement' ? `${round ?? origin.name.replace(/\.\w+$/, '')}/${id}` : id;
}

export const isDecided = ({ outcome }: Pick<Experiment, 'outcome'>): boolean =>
  outcome === 'helped' || outcome === 'not_helped';

export interface Log extends Pick<
  Audit,
  'columns' | 'rounds_from' | 'agent_columns' | 'read_from' | 'base' | 'merged'
> {
  readonly experiments: readonly Experiment[];
  /** The round of each row that is broken or has no text, or null where that cannot be told. Its idea is unknown. */
  readonly lost: readonly (string | null)[];
}

/** For experiments that come from no table. */
export const NO_COLUMNS = {
  columns: { text: null, title: null, agent: null, round: null, id: null, outcome: null, lesson: null },
  agent_columns: [],
} satisfies Partial<Log>;

export interface LoadedLog {
  readonly log: Log;
  readonly diagnostics: readonly Diagnostic[];
}
