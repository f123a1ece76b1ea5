// What each gate makes of a result.
import { toDiagnostic } from '../base/diagnostics.js';
import type { Measurement, Trend } from '../formats.js';
import { missingAllowed, type Agenda, type Amount } from '../round/agenda.js';
import { aboutMeasurement } from './messages.js';

export const EXIT = { done: 0, gateFailed: 1, couldNotRun: 2, inconclusive: 3 } as const;

export interface Gates {
  readonly maxMissing?: Amount;
  readonly failOnCollapse?: boolean;
  readonly failIfUnsure?: boolean;
  readonly allowInconclusive?: boolean;
  /** false turns every gate off. */
  readonly fail?: boolean;
}

/** The measurement, with a warning where it fails the gate on missing reports. */
export function withMissingGate(measurement: Measurement, agenda: Agenda, gates: Gates): Measurement {
  const { agents, missing_reports: missing, diagnostics } = measurement;
  const limit = missingAllowed(gates.maxMissing ?? agenda.maxMissing, agents);
  if (gates.fail === false || limit === null || missing.length <= limit) return measurement;
  const idle = missing.filter(({ reason }) => reason === 'not_built').length;
  const failure = toDiagnostic(aboutMeasurement.too_many_missing(missing.length - idle, idle, limit));
  return { ...measurement, diagnostics: [...diagnostics, failure] };
}

export function measureExitCode(measurement: Measurement, gates: Gates): number {
  if (gates.fail === false) return EXIT.done;
  if (measurement.diagnostics.some(({ code }) => code === 'too_many_missing')) return EXIT.gateFailed;
  return verdictExitCode(measurement, gates);
}

export function verdictExitCode(
  { verdict, sure }: Pick<Measurement, 'verdict' | 'sure'>,
  gates: Gates,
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
