// Earlier rounds as one list of experiments.
import { basename } from 'node:path';
import type { Experiment, Log } from '../model/experiment.js';
import type { Allocation, Diagnostic, Measurement } from '../model/formats.js';
import { inRoundOrder } from '../model/order.js';

export interface NamedMeasurement {
  readonly name: string;
  readonly measurement: Measurement;
}

/** One thing that --history names: a file, or a folder of them. */
export interface HistorySource {
  readonly name: string;
  readonly measurements: readonly NamedMeasurement[];
  readonly logs: readonly Log[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Oldest first. The current round is no history, so that a rerun gives the same result. */
export function remembered(sources: readonly HistorySource[], current: string | null): Experiment[] {
  const isEarlier = ({ round }: Experiment): boolean => round === null || round.trim() !== current?.trim();
  const fromLogs = sources
    .flatMap(({ logs }) => logs)
    .flatMap((log) => (log.rounds_from === 'rebuilt' ? log.experiments : log.experiments.filter(isEarlier)));
  const measured = inRoundOrder(
    sources.flatMap(({ measurements }) => measurements),
    ({ measurement }) => measurement.round,
  );
  // A round that was measured twice is still one try.
  const fromRounds = new Map(
    measured.flatMap((source) =>
      experimentsIn(source).map((one) => [JSON.stringify([one.round ?? source.name, one.id, one.text]), one]),
    ),
  );
  return [...fromLogs, ...[...fromRounds.values()].filter(isEarlier)];
}

export function experimentsIn({ name, measurement: { round, work = [] } }: NamedMeasurement): Experiment[] {
  const origin = { kind: 'measurement', name: basename(name) } as const;
  return work.map(({ agent, text, state, helped, lesson }) => ({
    id: agent,
    origin,
    agent,
    round,
    text: text ?? '',
    outcome: state !== 'built' || helped === null ? null : helped ? 'helped' : 'not_helped',
    lesson,
  }));
}

/** The closed ideas that an allocation lists, as the experiments that closed them. */
export function recordedIn({ history }: Allocation): Experiment[] {
  return (history?.closed ?? []).toReversed().map(({ text, round, lesson, source }) => ({
    id: source ?? '',
    origin: { kind: 'allocation', name: '' },
    agent: null,
    round,
    text,
    outcome: 'not_helped',
    lesson,
  }));
}
