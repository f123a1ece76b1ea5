// What a step of a round is, and what each step is given.
import { toDiagnostic, type Finding, type Notify } from '../base/diagnostics.js';
import type { Repository } from '../changes/git/git.js';
import type { Diagnostic, Next, Start, WorksFile } from '../formats.js';
import type { JudgeOptions } from '../ideas/system/index.js';
import type { Gates, Measured } from '../measure/gates.js';
import type { Loaded } from '../round/read/stored.js';
import type { RoundFolder } from './folder.js';

export interface NextOptions extends Gates, JudgeOptions {
  readonly agenda?: string | undefined;
  readonly new?: boolean | undefined;
  readonly baseline?: number | undefined;
  readonly choose?: readonly string[] | undefined;
}

/** A round reports its progress to its caller through these. */
export interface Reporter {
  /** The command line owns its process, and the library does not. */
  readonly ownsProcess: boolean;
  readonly showStatus: (line: string) => void;
  /** Tells of a slow command that is about to start. An empty line says that it is over. */
  readonly showProgress: (line: string) => void;
  readonly notify: Notify;
}

/** The context lasts for one pass over the steps. */
export interface RoundContext {
  readonly folder: RoundFolder;
  /** `start` and `works` are the round's files of those names, and change as the steps write them. */
  start: Start;
  works: WorksFile;
  readonly agenda: Loaded<'agenda'>;
  /** The repository has the user's own filters on, such as Git LFS. It is null outside git. */
  readonly repository: Repository | null;
  readonly options: NextOptions;
  readonly reporter: Reporter;
  /** Each step adds here what the user should be told. */
  readonly diagnostics: Diagnostic[];
  /** This file holds the judge's second failure at a question. Deleting it has the judge asked again. */
  failedAnswer?: string;
}

/** A round in git has these beside its context. */
export interface GitRound {
  readonly repository: Repository;
  readonly base: string;
  readonly prefix: string;
}

/** Returns null where the round was begun outside git, or its folder is no longer in a repository. */
export const gitOf = ({ repository, start: { git } }: RoundContext): GitRound | null =>
  repository && git && { repository, base: git.base, prefix: git.branches };

export function warn(round: RoundContext, finding: Finding, file: string | null = null): void {
  round.diagnostics.push(toDiagnostic(finding, file));
}

export type Task = Next['tasks'][number];

/** The round cannot go on until these tasks are answered. */
export type Waiting = Pick<Next, 'step' | 'tasks' | 'allocation'>;

export interface Step {
  /** The manual's table of steps has this name. */
  readonly name: string;
  readonly isNeeded: (round: RoundContext) => boolean;
  /** Returns null to let the next step run. Running a step twice must do no harm, since a call can be killed. */
  readonly run: (round: RoundContext) => Promise<Waiting | Measured | null>;
}

/** Wraps a function so that the steps of one pass share its result. */
export function oncePerPass<Value>(valueOf: (round: RoundContext) => Value): (round: RoundContext) => Value {
  const known = new WeakMap<RoundContext, Value>();
  return (round) => (known.has(round) ? known : known.set(round, valueOf(round))).get(round)!;
}
