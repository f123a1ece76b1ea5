import { clip } from '../base/words.js';
import type { Audit, Branch, Diagnostic } from '../formats.js';
import type { Work } from '../ideas/index.js';
import type { ExperimentOutcome } from '../round/read/outcome.js';
import type { Standing } from '../round/report.js';

interface ExperimentFacts extends Work {
  readonly id: string;
  /** Names the file, branch or owner that it comes from. It holds no folder, since results store it. */
  readonly sourceName: string;
  readonly agent: string | null;
  readonly round: string | null;
  readonly outcome: ExperimentOutcome;
  readonly lesson: string | null;
}

export interface LogRow extends ExperimentFacts {
  readonly source: 'log';
  /** A baseline run changed nothing, and so has no idea. */
  readonly isBaseline: boolean;
  readonly value: number | null;
}

export interface MeasuredReport extends ExperimentFacts {
  readonly source: 'measurement';
  readonly standing: Standing;
  readonly value: number | null;
  /** The work did not help, but did no harm that could be measured either. */
  readonly isWithinNoise: boolean;
  /** The works of its round gained so much together that their extras are no repeats. */
  readonly hasAddedUp: boolean;
}

export interface GitWork extends ExperimentFacts {
  readonly source: 'branch' | 'commit';
  /** The time of its last commit, in ISO 8601. */
  readonly date: string | null;
  /** The main paths that it changes come first. */
  readonly paths: readonly string[];
  /** The number of changed lines is null where the patch was not read. */
  readonly lines: number | null;
  /** The caller's own work is never in the caller's way. */
  readonly isOwn: boolean;
}

export interface ClaimedIdea extends ExperimentFacts {
  readonly source: 'claim';
  readonly date: string;
  readonly isOwn: boolean;
}

/** A stored allocation lists the ideas that its history had closed. */
export interface ClosedIdea extends ExperimentFacts {
  readonly source: 'allocation';
}

/** An experiment is an earlier piece of work, from any of these sources. */
export type Experiment = LogRow | MeasuredReport | GitWork | ClaimedIdea | ClosedIdea;

/** An agent has a report in every round, so its name alone is no id. */
export function idOf({ id, round, source, sourceName }: Experiment): string {
  return source === 'measurement' ? `${round ?? sourceName.replace(/\.\w+$/, '')}/${id}` : id;
}

export const isBaselineRun = (one: Experiment): boolean => one.source === 'log' && one.isBaseline;

export const isFromGit = (one: Experiment): one is GitWork =>
  one.source === 'branch' || one.source === 'commit';

export const metricValueOf = (one: Experiment): number | null => ('value' in one ? one.value : null);

export function standingIn(one: Experiment): Standing {
  if (one.source === 'measurement') return one.standing;
  return one.outcome === 'not_built' ? 'idle' : 'counted';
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
  /**
   * This has the round of each row that is broken or has no text, or null where that cannot be told. Such a
   * row's idea is unknown.
   */
  readonly lost: readonly (string | null)[];
}

/** Experiments that come from no table have these columns. */
export const NO_COLUMNS = {
  columns: { text: null, title: null, agent: null, round: null, id: null, outcome: null, lesson: null },
  agent_columns: [],
} satisfies Partial<Log>;

export interface LoadedLog {
  readonly log: Log;
  readonly diagnostics: readonly Diagnostic[];
}

/** Returns what to call an earlier experiment. */
export function sourceOf({ id, source, sourceName: name }: Experiment): string {
  return {
    log: `experiment ${clip(id, 60)} of ${name}`,
    measurement: `${id} in ${name}`,
    branch: `the branch ${name}`,
    commit: `the commit ${id}`,
    claim: `the claim of ${name}`,
    allocation: id,
  }[source];
}

/** These facts decide which of some branches with one idea is kept. */
export interface KeepCriteria extends Pick<Branch, 'id' | 'date'> {
  readonly isOutdated: boolean;
  readonly hasTests: boolean;
  /** The branch's base has gone on by this many commits since it forked. */
  readonly behind: number;
}

/** A surveyed branch has the state that git's facts give it. One that is an experiment may yet prove a repeat. */
export interface SurveyedBranch {
  readonly branch: Branch;
  /** Only the picked branches are reported and gated. */
  readonly isPicked: boolean;
  readonly rival?: Rival | undefined;
}

/** A rival is an open branch that is compared with the others. */
export interface Rival extends KeepCriteria {
  readonly experiment: GitWork;
  /** Two branches with exactly the same patch share this key. */
  readonly patchKey: string;
  /** These commits reached the base since the branch forked, and change much the same files. */
  readonly landed: readonly GitWork[];
  /** Returns all commits that reached the base since then, with no patch read. */
  readonly laterCommits: () => readonly { readonly id: string; readonly message: string }[];
  /** Whether the two are one stack, or one branch under two refs. */
  readonly isRelatedTo: (other: Rival) => boolean;
}
