import type { Assignment, Measurement } from '../formats.js';
import type { Agenda } from './agenda.js';
import type { LabelRow } from './labels.js';

/** What an agent says of its work, built or not. */
export interface Account {
  readonly text: string;
  readonly helped: boolean | null;
  readonly lesson: string | null;
  readonly namesRound: boolean;
  /** Of the agenda's metric. Work that was not built has none, since a crashed run's 0 is no result. */
  readonly value: number | null;
}

/** What one agent says that it built. Only a built report has labels. */
export type Report = { readonly agent: string } & (
  | ({
      readonly state: 'built';
      readonly labels: LabelRow;
      /** Where the code is split: the files that it says its work concerns. */
      readonly files: readonly string[];
      readonly unanswered: readonly string[];
    } & Account)
  | ({ readonly state: 'not_built' | 'unfinished' } & Account)
  | { readonly state: 'stale' | 'unreadable' }
);

export interface IntendedPlan {
  /** null where the plan is an agenda, or had nothing to give. */
  readonly candidate: string | null;
  readonly labels: LabelRow;
  /** Its title and summary. */
  readonly text: string;
}

/** What an agent was meant to do: its assigned plan, and the rest of its share. */
export interface Intent extends IntendedPlan {
  readonly outcome: Assignment['outcome'] | null;
  readonly dealt: readonly IntendedPlan[];
}

export interface Plan {
  readonly agenda: Agenda;
  /** null where the plan names no agents, so that the reports decide the cohort. */
  readonly intents: ReadonlyMap<string, Intent> | null;
  /** The ideas of an allocation's pools, each with the title of one candidate. */
  readonly pooled: readonly { readonly name: string; readonly text: string }[];
}

export type WorkState = NonNullable<Measurement['work']>[number]['state'];

/** What a verdict makes of a work. One that is idle leaves the round, and one that is unknown could be any idea. */
export type Standing = 'counted' | 'unknown' | 'idle';

export function standingOf(state: WorkState): Standing {
  if (state === 'built') return 'counted';
  return state === 'not_built' || state === 'not_assigned' ? 'idle' : 'unknown';
}
