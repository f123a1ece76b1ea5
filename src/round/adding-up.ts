// Works that gain much more together than the best one alone were not one experiment, whatever extras they share.
import { largest } from '../base/collections.js';
import { tidy } from '../base/ratio.js';
import type { WorksFile } from '../formats.js';
import { gainOf, type Metric } from './metric.js';

/** Real rounds whose works added up reached 1.9 and 2.7. Those in which the agents did the same reached 1.04 and 1.06. */
const LEAST_FACTOR = 1.5;

export const haveAddedUp = (factor: number | undefined): boolean => (factor ?? 0) >= LEAST_FACTOR;

/** Returns the result's gain as a multiple of the best work's. It is undefined unless a benchmark shows both. */
export function gainOverBest(file: WorksFile | null, metric: Metric | null): number | undefined {
  if (!file?.baseline || !file.result || !metric) return undefined;
  const { baseline, result, works } = file;
  const gainIn = (runs: readonly number[], toBeat = baseline.runs): number =>
    gainOf(runs, toBeat, metric.better) ?? 0;
  const best = largest(works.flatMap(({ check }) => (check ? gainIn(check.runs, check.rival?.runs) : [])));
  return best > 0 && result.runs.length > 0 ? tidy(gainIn(result.runs, result.before) / best) : undefined;
}
