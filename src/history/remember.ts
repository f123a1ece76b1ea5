// Earlier rounds as one list of experiments.
import { basename, parse } from 'node:path';
import { inRoundOrder } from '../base/order.js';
import type { Allocation, Diagnostic, Measurement } from '../formats.js';
import type { StoredGroup } from '../ideas/work.js';
import { NO_COLUMNS, type Experiment, type Log } from './experiment.js';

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

export function experimentsIn({ name, measurement }: NamedMeasurement): Experiment[] {
  const { round, work = [] } = measurement;
  const origin = { kind: 'measurement', name: basename(name) } as const;
  const groups = storedGroups(measurement);
  return work.map(({ agent, text, state, helped, lesson, value, effect }) => ({
    id: agent,
    origin,
    agent,
    round,
    text: text ?? '',
    outcome:
      state === 'not_built' || state === 'not_assigned'
        ? 'not_built'
        : state !== 'built' || helped === null
          ? null
          : helped
            ? 'helped'
            : 'not_helped',
    lesson,
    value,
    isWithinNoise: effect === 'within_noise',
    storedIn: groups.get(agent),
  }));
}

/** From each agent to its group: on the axis of ideas, or else among the twins. */
function storedGroups({ ideas, twins }: Measurement): Map<string, StoredGroup> {
  return new Map<string, StoredGroup>(
    ideas?.groups.flatMap((group) => group.members.map(({ agent }) => [agent, group] as const)) ??
      twins.flatMap((group) => group.agents.map((agent) => [agent, group] as const)),
  );
}

/** All that a file or a folder holds, as one log. */
export function logOf({ measurements, logs }: HistorySource): Log {
  const all = [...logs, ...(measurements.length > 0 ? [logOfRounds(measurements)] : [])];
  if (all.length === 1) return all[0]!;
  // Each file counts its own rows, and its rebuilt rounds, from 1.
  const named = all.map(({ experiments, lost, rounds_from, read_from }) => {
    const file = read_from === 'log' ? `${experiments[0]?.origin.name}:` : '';
    const roundOf = (round: string | null): string | null =>
      round && (rounds_from === 'rebuilt' ? file + round : round);
    return {
      experiments: experiments.map((one) => ({ ...one, id: file + one.id, round: roundOf(one.round) })),
      lost: lost.map(roundOf),
    };
  });
  return {
    ...NO_COLUMNS,
    read_from: 'log',
    rounds_from: all.find(({ rounds_from }) => rounds_from !== null)?.rounds_from ?? null,
    experiments: named.flatMap(({ experiments }) => experiments),
    lost: named.flatMap(({ lost }) => lost),
  };
}

/** Of two measurements of one round, the later stands. A working agent with no text is an unknown idea. */
function logOfRounds(measurements: readonly NamedMeasurement[]): Log {
  const once = [...new Map(measurements.map((one) => [one.measurement.round ?? parse(one.name).name, one]))];
  const all = inRoundOrder(once, ([round]) => round).flatMap(([round, one]) =>
    experimentsIn(one).map((experiment) => ({ ...experiment, round })),
  );
  return {
    ...NO_COLUMNS,
    read_from: 'measurements',
    rounds_from: 'column',
    experiments: all.filter(({ text }) => text !== ''),
    lost: all.filter(({ text, outcome }) => text === '' && outcome !== 'not_built').map(({ round }) => round),
  };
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
