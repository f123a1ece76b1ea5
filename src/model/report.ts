import type { LeftOut } from './formats.js';
import type { Sketch } from './ideas.js';
import type { LabelRow } from './labels.js';

/** What one agent says that it built. Only a built report has labels. */
export type Report = { readonly agent: string } & (
  | { readonly state: 'built'; readonly labels: LabelRow; readonly text: string }
  | { readonly state: 'not_built' | 'unfinished' | 'stale' | 'unreadable' }
);

/** One file that an agent changed. A binary file or a pure rename counts as one line. */
export interface ChangedFile {
  readonly path: string;
  readonly lines: number;
  /** The lines that were added. Two agents that added nearly the same code have one idea. */
  readonly added?: string;
}

/** What counts as one agent's own work. */
export interface OwnChanges {
  readonly counted: readonly ChangedFile[];
  readonly leftOut: readonly LeftOut[];
  readonly code: Sketch | null;
}

/** What an agent was meant to do. */
export interface Intent {
  /** The assigned candidate. null where the plan is an agenda, or had nothing to give. */
  readonly candidate: string | null;
  readonly unassigned: boolean;
  readonly labels: LabelRow;
  /** The assigned plan's title and summary. */
  readonly text: string;
}
