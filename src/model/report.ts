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
}

/** What an agent was meant to do. */
export interface Intent {
  /** The assigned candidate. null where the plan is an agenda, or had nothing to give. */
  readonly candidate: string | null;
  readonly unassigned: boolean;
  readonly labels: LabelRow;
}

/** The words by which two plans or reports are compared. */
export function textOf({ title, summary }: { title?: unknown; summary?: unknown }): string {
  return [title, summary]
    .flat()
    .filter((part) => typeof part === 'string')
    .join('\n');
}
