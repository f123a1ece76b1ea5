// What a step of a round is, and what each step is given.
import { toDiagnostic, type Finding, type Notify } from '../base/diagnostics.js';
import type { Repository } from '../changes/git/git.js';
import type { Diagnostic, Next, Start, WorksFile } from '../formats.js';
import type { JudgeOptions } from '../ideas/system/index.js';
import type { Gates, Measured } from '../measure/gates.js';
import type { Agenda } from '../round/agenda.js';
import type { Loaded } from '../round/read/stored.js';
import type { UserCheckout } from './git/checkout.js';
import type { Keys } from './git/keys.js';
import type { RoundFolder } from './state/folder.js';

export interface NextOptions extends Gates, JudgeOptions {
  readonly agenda?: string | undefined;
  readonly new?: boolean | undefined;
  readonly baseline?: number | undefined;
  readonly choose?: readonly string[] | undefined;
  /** @internal Where no planner or no builder has given anything, their tasks are opened again. Only run sets this. */
  readonly asksAgain?: boolean;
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
  /** `start`, `works` and `allocation` are the round's files of those names, and change as the steps write them. */
  start: Start;
  works: WorksFile;
  allocation: Loaded<'allocation'> | null;
  /** The user's agenda as it is now. */
  readonly agenda: Agenda;
  /** The same, with what was noticed in reading it. */
  readonly agendaFile: Loaded<'agenda'>;
  /** null where the round was begun outside git, or its folder is no longer in a repository. */
  readonly git: RoundGit | null;
  readonly keys: Keys;
  readonly options: NextOptions;
  readonly reporter: Reporter;
  /** Each step adds here what the user should be told. */
  readonly diagnostics: Diagnostic[];
}

export interface RoundGit {
  /** The user's own filters are on in it, such as Git LFS. */
  readonly repository: Repository;
  /** The folder that all worktrees of the repository share. */
  readonly commonDir: string;
  readonly base: string;
  /** What the names of the round's branches begin with. */
  readonly prefix: string;
  /** The agenda, the ideas file, the rounds and their lock, from the top of the repository. */
  readonly campaignPaths: readonly string[];
  /** Slow to read in a large repository, and so read at the first call. */
  readonly checkout: () => UserCheckout;
  /** The checkout's folders that the user's Python imports from. They too are read at the first call. */
  readonly pythonPaths: () => readonly string[];
}

export type GitRound = RoundContext & { readonly git: RoundGit };

export const isInGit = (round: RoundContext): round is GitRound => round.git !== null;

export function warn(round: RoundContext, finding: Finding, file: string | null = null): void {
  round.diagnostics.push(toDiagnostic(finding, file));
}

export type Task = Next['tasks'][number];

/** The round cannot go on until these tasks are answered. */
export type Waiting = Pick<Next, 'step' | 'tasks' | 'allocation'>;

export interface RoundEnd extends Measured {
  /** The file with the judge's second failure at a question. Deleting it has the judge asked again. */
  readonly failedAnswer: string | null;
}

export interface Step<Round = RoundContext> {
  /** The manual's table of steps has this name. */
  readonly name: string;
  readonly isNeeded: (round: Round) => boolean;
  /** Returns null to let the next step run. Running a step twice must do no harm, since a call can be killed. */
  readonly run: (round: Round) => Promise<Waiting | RoundEnd | null>;
}

/** Makes a step that is skipped outside git. */
export const gitStep = ({ name, isNeeded, run }: Step<GitRound>): Step => ({
  name,
  isNeeded: (round) => isInGit(round) && isNeeded(round),
  run: async (round) => (isInGit(round) ? run(round) : null),
});
