import { clip } from '../base/words.js';
import type { Audit, Branch, Diagnostic } from '../formats.js';
import type { Work } from '../ideas/work.js';
import type { ExperimentOutcome } from '../round/read/outcome.js';
import type { Standing } from '../round/report.js';

/** A log's row, a branch, a commit or a measured report. */
export interface Experiment extends Work {
  readonly id: string;
  readonly origin: Provenance;
  readonly agent: string | null;
  readonly round: string | null;
  readonly outcome: ExperimentOutcome;
  readonly lesson: string | null;
  /** Absent where it is counted. */
  readonly standing?: Standing;
  /** It changed nothing, and so has no idea. */
  readonly isBaseline?: true;
  /** Its metric, where it was built. */
  readonly value?: number | null | undefined;
  /** It did not help, but did no harm that could be measured either. */
  readonly isWithinNoise?: boolean;
  /** Of a branch's last commit, or of a commit, as in 2026-03-01. */
  readonly date?: string;
  /** The paths that it changes, where they were read without its patch. The main ones come first. */
  readonly paths?: readonly string[];
  /** It is the caller's own, and so never in its way. */
  readonly isOwn?: boolean;
  /** How many lines its patch changes. */
  readonly lines?: number;
}

/** Where experiments come from. `name` has no folder, since results store it. */
export interface Provenance {
  readonly kind: 'log' | 'measurement' | 'branch' | 'commit' | 'claim' | 'allocation';
  readonly name: string;
}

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
  /** Where the experiments are a repository's open branches: every branch. */
  readonly branches?: readonly SurveyedBranch[];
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

/** What to call an earlier experiment. */
export function sourceOf({ id, origin: { kind, name } }: Experiment): string {
  return {
    log: `experiment ${clip(id, 60)} of ${name}`,
    measurement: `${id} in ${name}`,
    branch: `the branch ${name}`,
    commit: `the commit ${id}`,
    claim: `the claim of ${name}`,
    allocation: id,
  }[kind];
}

/** What decides which of some branches with one idea is kept. */
export interface KeepCriteria extends Pick<Branch, 'id' | 'date'> {
  readonly hasTests: boolean;
  /** How many commits its base has gone on since it forked. */
  readonly behind: number;
}

/** A branch in the state that git's facts give it. One that is an experiment may yet prove a repeat. */
export interface SurveyedBranch {
  readonly branch: Branch;
  readonly rival?:
    | (KeepCriteria & {
        readonly experiment: Experiment;
        /** The commits that reached the base since it forked, and may be its twin. */
        readonly landed: readonly Experiment[];
      })
    | undefined;
}
