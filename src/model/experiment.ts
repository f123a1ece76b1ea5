import type { Audit, Diagnostic } from './formats.js';
import type { Sketch } from './ideas.js';

/** One experiment of a log, a branch or a measured round. */
export interface Experiment {
  readonly id: string;
  readonly agent: string | null;
  readonly round: string | null;
  readonly text: string;
  readonly outcome: ExperimentOutcome;
  readonly lesson: string | null;
  readonly code?: Sketch | null | undefined;
}

/** null where it is not known. */
export type ExperimentOutcome = Audit['experiments'][number]['outcome'];

export interface Log extends Pick<Audit, 'columns' | 'rounds_from' | 'agent_columns'> {
  readonly experiments: readonly Experiment[];
  /** For each round, how many of its rows were left out for having no text. Their ideas are unknown. */
  readonly textless?: ReadonlyMap<string, number>;
}

export interface LoadedLog {
  readonly log: Log;
  readonly diagnostics: readonly Diagnostic[];
}
