// What a step of a round is, and what each step is given.
import type { Notify } from '../base/diagnostics.js';
import type { Repository } from '../changes/git/git.js';
import type { Diagnostic, Next } from '../formats.js';
import type { JudgeOptions } from '../ideas/system/index.js';
import type { Gates } from '../measure/gates.js';
import type { Measured } from '../measure/prepare.js';
import type { Loaded } from '../round/read/stored.js';
import type { RoundFolder, Start } from './folder.js';

export interface NextOptions extends Gates, JudgeOptions {
  readonly agenda?: string | undefined;
  readonly new?: boolean | undefined;
  readonly baseline?: number | undefined;
}

/** A round reports its progress to its caller through these. */
export interface Reporter {
  /** The command line owns its process, and the library does not. */
  readonly ownsProcess: boolean;
  readonly showStatus: (line: string) => void;
  readonly notify: Notify;
}

/** The context lasts for one pass over the steps. */
export interface RoundContext {
  readonly folder: RoundFolder;
  start: Start;
  readonly agenda: Loaded<'agenda'>;
  /** The repository has the user's own filters on, such as Git LFS. It is null outside git. */
  readonly repository: Repository | null;
  readonly options: NextOptions;
  readonly reporter: Reporter;
  /** Each step adds here what the user should be told. */
  readonly diagnostics: Diagnostic[];
}

export type Task = Next['tasks'][number];

/** The round cannot go on until these tasks are answered. */
export type Waiting = Pick<Next, 'step' | 'tasks'>;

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
