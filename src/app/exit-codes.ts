import { hasLimit, missingAllowed, type Agenda, type Amount, type StatedLimits } from '../model/agenda.js';
import type { Allocation, Measurement, Trend, Verdict } from '../model/formats.js';

export const EXIT = { done: 0, gateFailed: 1, couldNotRun: 2, inconclusive: 3 } as const;

/** What --strict asks for. */
export function isFlawless({ assignments, objective, diagnostics }: Allocation): boolean {
  return (
    objective.excess === 0 &&
    objective.shortfall === 0 &&
    assignments.every(
      ({ outcome, reason }) => outcome === 'kept' || outcome === 'moved' || reason.code === 'disabled',
    ) &&
    diagnostics.every(({ severity }) => severity === 'note')
  );
}

export interface GateFlags {
  readonly limits: StatedLimits;
  readonly maxMissing?: Amount | undefined;
  readonly failOnCollapse?: boolean | undefined;
  readonly allowInconclusive?: boolean | undefined;
  /** false turns every gate off. */
  readonly fail: boolean;
}

/** The limit on missing reports, where it is passed. */
export function passedMaxMissing(
  { agents, missing_reports }: Measurement,
  agenda: Agenda,
  flags: GateFlags,
): number | null {
  const limit = missingAllowed(flags.maxMissing ?? agenda.maxMissing, agents);
  return flags.fail && limit !== null && missing_reports.length > limit ? limit : null;
}

export function measureExitCode(measurement: Measurement, agenda: Agenda, flags: GateFlags): number {
  const gateIsOn = flags.fail && (flags.failOnCollapse || agenda.statesLimit || hasLimit(flags.limits));
  if (passedMaxMissing(measurement, agenda, flags) !== null) return EXIT.gateFailed;
  return gateIsOn ? verdictExitCode(measurement.verdict, flags) : EXIT.done;
}

export function verdictExitCode(
  verdict: Verdict,
  { allowInconclusive }: Pick<GateFlags, 'allowInconclusive'>,
): number {
  if (verdict === 'collapsed') return EXIT.gateFailed;
  return verdict === 'inconclusive' && !allowInconclusive ? EXIT.inconclusive : EXIT.done;
}

export function trendExitCode(
  { verdicts, collapsed_streak }: Trend,
  { failAfter = Infinity, allowInconclusive }: { failAfter?: number; allowInconclusive?: boolean },
): number {
  if (collapsed_streak >= failAfter) return EXIT.gateFailed;
  const isUntold = verdicts.length >= failAfter && verdicts.every((verdict) => verdict === 'inconclusive');
  return isUntold && !allowInconclusive ? EXIT.inconclusive : EXIT.done;
}
