// A result is turned into one view, and every format draws that view, so no two can disagree.
// All text in a view is plain and unescaped. Each format escapes all of it.
import type { Markup } from './html/markup.js';

export type Tone = 'good' | 'bad' | 'warn' | 'plain';

export type Cell = string | { readonly text: string; readonly tone: Tone };

export interface Column {
  readonly title: string;
  /** A figure is set flush right and never wrapped. Prose is the first to be wrapped. */
  readonly kind?: 'figure' | 'prose';
}

export interface TableBlock {
  readonly kind: 'table';
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
}

export interface ListBlock {
  readonly kind: 'list';
  readonly title: string;
  readonly items: readonly string[];
}

/** Named groups, each with a sentence about it and a line for each member. */
export interface GroupsBlock {
  readonly kind: 'groups';
  readonly title: string;

  readonly groups: readonly {
    readonly name: string;
    readonly about: string;
    readonly members: readonly string[];
  }[];
}

/** Lines to be copied as they are. Each is indented or fenced, so that none can begin a line of its own. */
export interface CodeBlock {
  readonly kind: 'code';
  readonly title?: string;
  readonly lines: readonly string[];
}

/** Only a page has these drawn, since the charts take long to load. */
export interface Figure {
  readonly kind: 'figure';
  readonly drawn: Markup | undefined;
}

export const figureOf = (drawn: Markup | undefined): Figure => ({ kind: 'figure', drawn });

export type Block =
  | TableBlock
  | ListBlock
  | GroupsBlock
  | Figure
  | CodeBlock
  | { readonly kind: 'heading' | 'text'; readonly text: string };

export interface Annotation {
  readonly level: 'error' | 'warning' | 'notice';
  readonly title: string;
  readonly message: string;
}

export interface SuggestedCommand {
  readonly purpose: string;
  readonly line: string;
}

export interface View {
  readonly title: string;
  readonly verdict: string;
  readonly tone: Tone;
  /** What follows from the verdict. It always stands next to it. */
  readonly advice: readonly string[];
  /** What to do now. */
  readonly next: readonly string[];
  /** To be run next. A command is never wrapped, so that it can be copied. */
  readonly commands?: readonly SuggestedCommand[] | undefined;
  /** A long output on a terminal ends with its conclusion again, unless this is set. */
  readonly isSaidOnce?: true;
  readonly blocks: readonly Block[];
  /** On a terminal it is shortened to one screen, so its blocks come in the order of their worth. */
  readonly mustFit?: true;
  /** What a CI job should point at. */
  readonly annotations: readonly Annotation[];
}

export const figureColumn = (title: string): Column => ({ title, kind: 'figure' });

export const shownIn = (cell: Cell): string => (typeof cell === 'string' ? cell : cell.text);

export const toneOf = (cell: Cell): Tone => (typeof cell === 'string' ? 'plain' : cell.tone);

/** A list with nothing in it is left out. */
export function list(title: string, items: readonly string[]): ListBlock[] {
  return items.length === 0 ? [] : [{ kind: 'list', title, items }];
}

export function commandBlocks(title: string, lines: readonly string[]): Block[] {
  return lines.length === 0 ? [] : [{ kind: 'code', title, lines }];
}

export function titled(what: string, round: string | null): string {
  return round === null ? what : `${what} of round ${round}`;
}

/** The first `most` entries, and a line that says where the rest is. */
export function limited<T>(entries: readonly T[], most: number): { shown: readonly T[]; rest: string[] } {
  const hidden = entries.length - most;
  return hidden > 0
    ? { shown: entries.slice(0, most), rest: [`… and ${hidden} more, in --format json.`] }
    : { shown: entries, rest: [] };
}
