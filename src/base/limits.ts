const MIB = 1024 * 1024;

/** For a pool, a report or an agenda. */
export const MAX_INPUT_BYTES = 8 * MIB;

/** For the events of an agent CLI or a model API, of which only the answer is kept, and for one such event. */
export const MAX_TRANSCRIPT_BYTES = 128 * MIB;
export const MAX_EVENT_BYTES = 24 * MIB;

/** For a file that cohort wrote, and for a diff. */
export const MAX_RESULT_BYTES = 256 * MIB;

export const MAX_DEPTH = 64;

/** An allocation holds each plan a few levels deeper than its pool did. */
export const MAX_RESULT_DEPTH = MAX_DEPTH + 4;

/** All the aliases of one YAML file together may repeat this many values, and this much text. */
export const MAX_ALIAS_VALUES = 100_000;
export const MAX_ALIAS_TEXT = 8 * MIB;

/** How much of a text is parsed. */
export interface Limits {
  readonly depth: number;
  /** The YAML parser holds every token in memory, at some 300 bytes each. */
  readonly tokens: number;
  readonly values: number;
  readonly lines: number;
}

/** One file may be parsed in pieces, or several times as it is mended. All of that draws on one allowance. */
export interface Allowance extends Limits {
  readonly left: { tokens: number; values: number };
}

export function allowanceOf(limits: Limits): Allowance {
  return { ...limits, left: { tokens: 4 * limits.tokens, values: 2 * limits.values } };
}

/** Knowing where a document is takes as much memory as this many values. */
export const DOCUMENT_COST = 8;

export const MAX_CANDIDATES = 20_000;

/** For what an agent wrote, which must not take the round down with it. A pool of 8 has about 100 values. */
export const AGENT_LIMITS: Limits = { depth: MAX_DEPTH, tokens: 500_000, values: 250_000, lines: 500_000 };

/** For what the user or cohort wrote, which may list a whole cohort. */
export const OWN_LIMITS: Limits = { depth: MAX_DEPTH, tokens: 8_000_000, values: Infinity, lines: Infinity };

export const MAX_LOG_BYTES = 64 * MIB;
export const MAX_LOG_ROWS = 100_000;
export const MAX_COLUMNS = 1000;
export const LOG_LIMITS: Limits = { ...OWN_LIMITS, values: 5_000_000 };

/** So many broken candidates are skipped in one file. With more, the file is broken. */
export const MAX_BROKEN_ITEMS = 20;

/** No answer has this many pieces of JSON or YAML amid its prose, and each costs a parse. */
export const MAX_PIECES = 1000;

/** So many warnings are given for one file. */
export const MAX_WARNINGS = 100;

export const mebibytes = (bytes: number): number => bytes / MIB;
