import { shareOf, type Ratio } from '../base/ratio.js';
import type { AgendaFile, Part, Test } from '../formats.js';
import type { LabelRow, Vocabulary } from './labels.js';
import type { Metric } from './metric.js';

/** A number of agents: a count, or a share of the cohort. */
export type Amount = number | Ratio;

/** An absent limit has its default, and a null one is turned off. */
export type StatedLimits = Readonly<Partial<Record<Test, number | null>>>;

export interface Axis extends Vocabulary {
  readonly description: string | null;
  /** Of those categories that have one. */
  readonly descriptions: ReadonlyMap<string, string>;
  /** Where its categories come from: the agents' own labels, groups of their texts, or the parts of the code. */
  readonly from: 'labels' | 'text' | 'parts';
  readonly cap: Amount | null;
  readonly caps: ReadonlyMap<string, Amount | null>;
  readonly paths: ReadonlyMap<string, readonly string[]>;
  readonly weight: number;
  readonly steering: boolean;
  readonly gated: boolean;
  /** The axis's own limits over the agenda's gates. */
  readonly limits: StatedLimits;
}

/** Axes are named by their position in the agenda. */
export type Target = { readonly name: string; readonly min: number } & (
  | { readonly match: readonly { readonly axis: number; readonly categories: readonly string[] }[] }
  | { readonly distinct: number }
);

/** An amount of quality: as stated, or else this part of the span, which only the pools may settle. */
export type Quality = number | { readonly spanOver: number };

/** The paths at which pools keep each thing, where that is not its usual key. */
export type Fields = Readonly<
  Record<'candidates' | 'id' | 'title' | 'summary' | 'quality', readonly string[]>
>;

/** Only next and run ever start these. */
export interface Commands {
  readonly setup: string | null;
  readonly test: string | null;
  readonly benchmark: string | null;
  /** One run of one command may take this many seconds. */
  readonly timeLimit: number;
}

export interface Agenda {
  readonly round: string | null;
  readonly task: string | null;
  readonly enabled: boolean;
  readonly requiresRound: boolean;
  readonly requiresReview: boolean;
  readonly requiresVariety: boolean;
  /** From each agent to its planned labels. null where the files decide the cohort. */
  readonly roster: ReadonlyMap<string, LabelRow> | null;
  readonly axes: readonly Axis[];
  readonly combinationCap: Amount | null;
  readonly targets: readonly Target[];
  readonly scale: readonly [number, number] | null;
  readonly minQuality: number | null;
  /** null where there is no limit. */
  readonly maxLoss: Quality | null;
  readonly bonus: Quality;
  /** The limits under `gates`. Each axis has them too, unless it states its own. */
  readonly limits: StatedLimits;
  readonly maxMissing: Amount | null;
  /**
   * The statuses that mean nothing was built, and the only ones that mean something was. null leaves it to
   * the usual words.
   */
  readonly unbuilt: readonly string[] | null;
  readonly built: readonly string[] | null;
  readonly fields: Fields;
  /** The texts of ideas that are closed by hand. */
  readonly avoid: readonly string[];
  /** The texts of ideas that history is not to close. */
  readonly reopen: readonly string[];
  readonly metric: Metric | null;
  readonly commands: Commands;
  /** These globs name the files that the test and the benchmark rely on. */
  readonly protect: readonly string[];
  /** Whether more work is better. Otherwise the works are alternatives. */
  readonly addsUp: boolean;
  /** Globs of the files to share out. */
  readonly split: readonly string[];
  /** null until a round has cut those files into parts. */
  readonly parts: readonly Part[] | null;
  /** Whether one more agent combines the works that git cannot merge. */
  readonly combines: boolean;
  /** How often an idea must not have helped, to be closed. */
  readonly tries: number;
  /** Globs of the changed files that are no work. */
  readonly ignoredChanges: readonly string[];
  /** The similarity from which words make two texts one idea. */
  readonly threshold: number;
  /** null where the search for twins is off. */
  readonly twinThreshold: number | null;
  /** The agenda as it was written, to be stored in an allocation. Nothing is decided by it. */
  readonly written: AgendaFile;
}

/** A cap as a count. A share is never less than one seat. */
export function seats(cap: Amount | null, cohortSize: number): number | null {
  return cap === null || typeof cap === 'number' ? cap : Math.max(1, shareOf(cap, cohortSize));
}

/** max_missing as a count. A share is rounded down, and may be 0. */
export function missingAllowed(limit: Amount | null, cohortSize: number): number | null {
  return limit === null || typeof limit === 'number' ? limit : shareOf(limit, cohortSize);
}

/** Drops the limits that were not given, so that they override nothing. */
export function statedLimits(given: StatedLimits): StatedLimits {
  return Object.fromEntries(Object.entries(given).filter(([, limit]) => limit !== undefined));
}

/** How an agent is told to fill in its status. */
export function statusWords({ built, unbuilt }: Agenda): { built: string; unbuilt: string | undefined } {
  return { built: built?.[0] ?? 'completed', unbuilt: unbuilt ? unbuilt[0] : 'failed' };
}

/** The categories of a row that nobody may enter, each with its axis. */
export function closedAmong({ axes }: Agenda, row: LabelRow): { axis: string; category: string }[] {
  return axes.flatMap((axis, index) => {
    const category = row[index];
    return category != null && capOf(axis, category, 1) === 0 ? { axis: axis.name, category } : [];
  });
}

export function capOf(axis: Axis, category: string, cohortSize: number): number | null {
  const ownCap = axis.caps.get(category);
  return seats(ownCap === undefined ? axis.cap : ownCap, cohortSize);
}

export function hasCap(axis: Pick<Axis, 'cap' | 'caps'>): boolean {
  return axis.cap !== null || [...axis.caps.values()].some((cap) => cap !== null);
}

/** The position of the axis of ideas, or −1. */
export function ideaAxis({ axes }: Agenda): number {
  return axes.findIndex((axis) => axis.from === 'text');
}

export function labelAxes({ axes }: Agenda): Axis[] {
  return axes.filter((axis) => axis.from === 'labels');
}

/** Whether the axis is part of a combination. Nearly every idea is rare, so it would make each one rare too. */
export function combines(axis: Axis): boolean {
  return axis.steering && axis.from === 'labels';
}

/** Whether any cap covers the axis, so that an unknown label on it could hide an excess. */
export function isCovered(agenda: Agenda, axis: Axis): boolean {
  return hasCap(axis) || (combines(axis) && agenda.combinationCap !== null);
}

export function axesOf(target: Target): number[] {
  return 'match' in target ? target.match.map(({ axis }) => axis) : [target.distinct];
}

export function matches(target: Extract<Target, { match: unknown }>, row: LabelRow): boolean {
  return target.match.every(({ axis, categories }) => row[axis] != null && categories.includes(row[axis]));
}

export function countToward(target: Target, rows: readonly LabelRow[]): number {
  if ('match' in target) return rows.filter((row) => matches(target, row)).length;
  return new Set(rows.flatMap((row) => row[target.distinct] ?? [])).size;
}

/** The agenda with the flags that replace parts of it. */
export function withOverrides(
  agenda: Agenda,
  flags: {
    round?: string | undefined;
    agents?: readonly string[] | undefined;
    disable?: boolean | undefined;
  },
): Agenda {
  const unknown = agenda.axes.map(() => null);
  return {
    ...agenda,
    round: flags.round ?? agenda.round,
    enabled: agenda.enabled && !flags.disable,
    roster: flags.agents
      ? new Map(flags.agents.map((agent) => [agent, agenda.roster?.get(agent) ?? unknown]))
      : agenda.roster,
  };
}

/** The similarity from which words join two texts. docs/evidence.md says how it was chosen. */
export const DEFAULT_THRESHOLD = 0.29;

/** In software logs, 21 of 75 retries after one failure were kept, and 1 of 14 after two. */
export const DEFAULT_TRIES = 2;

/** Where works add up and no benchmark ranks them, each one is kept unless something rules it out. */
export const keepsAllSound = ({ addsUp, commands }: Agenda): boolean => addsUp && commands.benchmark === null;

/** Whether the files that steer the test and the benchmark are protected, beside those that the agenda names. */
export const protectsSteering = ({ protect, addsUp, commands }: Agenda): boolean =>
  protect.length > 0 || (addsUp && commands.test !== null);

/** Whether any axis is told by what an agent changed. */
export const usesChanges = ({ axes }: Agenda): boolean =>
  axes.some(({ paths, from }) => paths.size > 0 || from !== 'labels');
