import type { Allocation, Audit, Measurement, Sweep, Trend, Tried } from '../../formats.js';

export type Result = Allocation | Measurement | Trend | Audit | Sweep | Tried;

const COMMON = ['table', 'json', 'markdown', 'github', 'html'] as const;

/** What standard output can show of each result. */
export const FORMATS = {
  allocation: [...COMMON, 'tsv'],
  measurement: [...COMMON, 'junit', 'ideas'],
  trend: COMMON,
  audit: [...COMMON, 'tsv', 'ideas'],
  sweep: COMMON,
  tried: COMMON,
} as const;

export type Format = (typeof FORMATS)[keyof typeof FORMATS][number];

export const ALL_FORMATS: readonly Format[] = [...COMMON, 'tsv', 'junit', 'ideas'];
