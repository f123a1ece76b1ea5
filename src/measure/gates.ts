// What each gate makes of a result.
import { located } from '../base/diagnostics.js';
import type { Allocation, Measurement, Trend, Tried } from '../formats.js';
import { hasLimit, missingAllowed, type Agenda, type Amount, type StatedLimits } from '../round/agenda.js';
import { isSetback } from '../round/pool.js';
import { aboutMeasurement } from './messages.js';

export const EXIT = { done: 0, gateFailed: 1, couldNotRun: 2, inconclusive: 3 } as const;

/** Scripts of release 0.2 pass --strict where these are now given, and must go on passing. */
const ADVISORY = new Set(['closes_nothing', 'kept_file_not_written']);

/** What --strict asks for. */
export function isFlawless({ assignments, objective, diagnostics }: Allocation): boolean {
  return (
    objective.excess === 0 &&
    objective.shortfall === 0 &&
    !assignments.some(isSetback) &&
    diagnostics.every(({ severity, code }) => severity === 'note' || ADVISORY.has(code))
  );
}

export interface Gates {
  readonly limits: StatedLimits;
  readonly maxMissing?: Amount | undefined;
  readonly failOnCollapse?: boolean | undefined;
  readonly failIfUnsure?: boolean | undefined;
  readonly allowInconclusive?: boolean | undefined;
  /** false turns every gate off. */
  readonly fail?: boolean | undefined;
}

/** The measurement, with a warning where it fails the gate on missing reports. */
export function withMissingGate(measurement: Measurement, agenda: Agenda, gates: Gates): Measurement {
  const { agents, missing_reports: missing, diagnostics } = measurement;
  const limit = missingAllowed(gates.maxMissing ?? agenda.maxMissing, agents);
  if (gates.fail === false || limit === null || missing.length <= limit) return measurement;
  const idle = missing.filter(({ reason }) => reason === 'not_built').length;
  const failure = located(aboutMeasurement.too_many_missing(missing.length - idle, idle, limit));
  return { ...measurement, diagnostics: [...diagnostics, failure] };
}

export function measureExitCode(measurement: Measurement, agenda: Agenda, gates: Gates): number {
  if (gates.fail === false) return EXIT.done;
  if (measurement.diagnostics.some(({ code }) => code === 'too_many_missing')) return EXIT.gateFailed;
  const failOnCollapse = gates.failOnCollapse || agenda.statesLimit || hasLimit(gates.limits);
  return verdictExitCode(measurement, { ...gates, failOnCollapse });
}

export type VerdictGates = Pick<Gates, 'failOnCollapse' | 'failIfUnsure' | 'allowInconclusive'>;

export function verdictExitCode(
  { verdict, sure }: Pick<Measurement, 'verdict' | 'sure'>,
  gates: VerdictGates,
): number {
  if (gates.failIfUnsure && sure === false) return EXIT.inconclusive;
  if (!gates.failOnCollapse || verdict === 'healthy') return EXIT.done;
  return verdict === 'collapsed' ? EXIT.gateFailed : gates.allowInconclusive ? EXIT.done : EXIT.inconclusive;
}

export function trendExitCode(
  { verdicts, collapsed_streak }: Trend,
  { failAfter = Infinity, allowInconclusive }: { failAfter?: number; allowInconclusive?: boolean },
): number {
  if (collapsed_streak >= failAfter) return EXIT.gateFailed;
  const isUntold =
    verdicts.length >= failAfter && verdicts.slice(-failAfter).every((verdict) => verdict === 'inconclusive');
  return isUntold && !allowInconclusive ? EXIT.inconclusive : EXIT.done;
}

export function triedExitCode({ answer }: Tried): number {
  return answer === 'closed' || answer === 'in_progress' ? EXIT.gateFailed : EXIT.done;
}
