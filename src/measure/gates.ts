// What each gate makes of a result.
import type { Diagnosed } from '../base/diagnosed.js';
import { toDiagnostic, type Finding } from '../base/diagnostics.js';
import type { Measurement, Trend } from '../formats.js';
import {
  missingAllowed,
  statedLimits,
  type Agenda,
  type Amount,
  type StatedLimits,
} from '../round/agenda.js';
import { aboutMeasurement } from './messages.js';

export const EXIT = { done: 0, gateFailed: 1, couldNotRun: 2, inconclusive: 3 } as const;

export interface Measured extends Diagnosed<Measurement> {
  readonly exitCode: number;
}

/** The gates that flags or options ask for. The agenda may add its own. */
export interface Gates {
  readonly maxHhi?: number | undefined;
  readonly maxGap?: number | undefined;
  readonly maxShare?: number | undefined;
  readonly limits?: StatedLimits | undefined;
  readonly maxMissing?: Amount | undefined;
  readonly failOnCollapse?: boolean | undefined;
  readonly failIfUnsure?: boolean | undefined;
  readonly allowInconclusive?: boolean | undefined;
  /** When this is false, every gate is off. */
  readonly fail?: boolean | undefined;
}

export const limitsOf = ({ limits, maxHhi, maxGap, maxShare }: Gates): StatedLimits => ({
  ...limits,
  ...statedLimits({ max_hhi: maxHhi, max_gap: maxGap, max_share: maxShare }),
});

/** Any stated limit turns the gate on a collapse on, whether it stands in the agenda or in a flag. */
function failsOnCollapse(agenda: Agenda, gates: Gates): boolean {
  const ofAxes = agenda.axes.filter(({ gated }) => gated).map(({ limits }) => limits);
  const isStated = (limits: StatedLimits): boolean => Object.values(limits).some((limit) => limit != null);
  return gates.failOnCollapse === true || [limitsOf(gates), agenda.limits, ...ofAxes].some(isStated);
}

const asksForGate = (gates: Gates): boolean =>
  gates.failOnCollapse === true ||
  gates.failIfUnsure === true ||
  gates.maxMissing !== undefined ||
  Object.keys(limitsOf(gates)).length > 0;

export const hasGate = (agenda: Agenda, gates: Gates): boolean =>
  gates.fail !== false &&
  (asksForGate(gates) || failsOnCollapse(agenda, gates) || agenda.maxMissing !== null);

/** A gate that was asked for passes no round that is still open. The agenda's gates wait for the verdict. */
export const openRoundExitCode = (gates: Gates): number =>
  gates.fail !== false && asksForGate(gates) ? EXIT.inconclusive : EXIT.done;

/** Returns the warning of the gate on missing reports, or null where that gate passes. */
function missingGateFailure(
  { agents, missing_reports }: Measurement,
  agenda: Agenda,
  gates: Gates,
): Finding | null {
  const limit = missingAllowed(gates.maxMissing ?? agenda.maxMissing, agents);
  if (gates.fail === false || limit === null || missing_reports.length <= limit) return null;
  const idle = missing_reports.filter(({ reason }) => reason === 'not_built').length;
  return aboutMeasurement.too_many_missing(missing_reports.length - idle, idle, limit);
}

export function withMissingGate(measurement: Measurement, agenda: Agenda, gates: Gates): Measurement {
  const failure = missingGateFailure(measurement, agenda, gates);
  return failure
    ? { ...measurement, diagnostics: [...measurement.diagnostics, toDiagnostic(failure)] }
    : measurement;
}

export function measureExitCode(measurement: Measurement, agenda: Agenda, gates: Gates): number {
  if (gates.fail === false) return EXIT.done;
  if (missingGateFailure(measurement, agenda, gates)) return EXIT.gateFailed;
  return verdictExitCode(measurement, { ...gates, failOnCollapse: failsOnCollapse(agenda, gates) });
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
