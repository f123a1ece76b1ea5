// Earlier rounds: their order, a round that appears twice, and which of them are history.
import { basename, parse } from 'node:path';
import { groupBy } from '../base/collections.js';
import { located } from '../base/diagnostics.js';
import { haveNaturalOrder, inRoundOrder, naturally } from '../base/order.js';
import type { Allocation, Diagnostic, Measurement } from '../formats.js';
import type { StoredGroup } from '../ideas/work.js';
import type { ExperimentOutcome } from '../round/read/outcome.js';
import { standingOf, type WorkState } from '../round/report.js';
import { isDecided, NO_COLUMNS, type Experiment, type Log } from './experiment.js';
import { aboutHistory } from './messages.js';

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

/** A measured round. One with no name of its own goes by its file's. */
export interface Round extends NamedMeasurement {
  readonly round: string;
}

export interface Campaign {
  /** Oldest first, and each once: of two measurements of a round, the one given later stands. */
  readonly rounds: readonly Round[];
  /** The rounds that were given more than once. */
  readonly repeated: readonly string[];
  readonly logs: readonly Log[];
}

export function campaignOf(sources: readonly HistorySource[]): Campaign {
  const given = sources
    .flatMap(({ measurements }) => measurements)
    .map((one) => ({ ...one, round: one.measurement.round ?? parse(one.name).name }));
  const takes = [...groupBy(given, (one) => one.measurement.round?.trim() ?? one).values()];
  const lastOf = (same: readonly Round[]): Round => same.at(-1)!;
  return {
    rounds: inRoundOrder(takes.map(lastOf), ({ round }) => round),
    repeated: takes.filter((same) => same.length > 1).map((same) => lastOf(same).round),
    logs: sources.flatMap(({ logs }) => logs),
  };
}

/** Oldest first. Neither the current round nor a later one is history, so that a rerun gives the same result. */
function triedBefore({ rounds, logs }: Campaign, current: string | null): Experiment[] {
  const isEarlier = ({ round }: Experiment): boolean => {
    if (round === null || current === null) return true;
    const [other, own] = [round.trim(), current.trim()];
    return haveNaturalOrder([other, own]) ? naturally(other, own) < 0 : other !== own;
  };
  return [
    // The numbers of rebuilt rounds are ours, and say nothing of the current one.
    ...logs.flatMap((log) =>
      log.rounds_from === 'rebuilt' ? log.experiments : log.experiments.filter(isEarlier),
    ),
    ...rounds.flatMap(experimentsIn).filter(isEarlier),
  ];
}

export function experimentsIn({ name, measurement }: NamedMeasurement): Experiment[] {
  const { round, work = [] } = measurement;
  const origin = { kind: 'measurement', name: basename(name) } as const;
  const groups = storedGroups(measurement);
  return work.map(({ agent, text, state, helped, lesson, value, effect, patch, built }) => ({
    id: agent,
    origin,
    agent,
    round,
    text: built ?? text ?? '',
    storedPatch: patch,
    outcome: outcomeOf(state, helped),
    standing: standingOf(state),
    lesson,
    value,
    isWithinNoise: effect === 'within_noise',
    storedIn: groups.get(agent),
  }));
}

function outcomeOf(state: WorkState, helped: boolean | null): ExperimentOutcome {
  if (standingOf(state) === 'idle') return 'not_built';
  return state !== 'built' || helped === null ? null : helped ? 'helped' : 'not_helped';
}

/** From each agent to its group: on the axis of ideas, or else among the twins. */
function storedGroups({ ideas, twins }: Measurement): Map<string, StoredGroup> {
  return new Map<string, StoredGroup>(
    ideas?.groups.flatMap((group) => group.members.map(({ agent }) => [agent, group] as const)) ??
      twins.flatMap((group) => group.agents.map((agent) => [agent, group] as const)),
  );
}

/** All that a campaign holds, as one log. */
export function logOf({ rounds, logs }: Campaign): Log {
  const all = [...logs, ...(rounds.length > 0 ? [logOfRounds(rounds)] : [])];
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

/** A working agent with no text is an unknown idea. */
function logOfRounds(rounds: readonly Round[]): Log {
  const all = rounds.flatMap((one) =>
    experimentsIn(one).map((experiment) => ({ ...experiment, round: one.round })),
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

/** What was tried before a round, and what is to be said of the sources. */
export function historyBefore(
  sources: readonly HistorySource[],
  round: string | null,
): { earlier: Experiment[]; diagnostics: Diagnostic[] } {
  return {
    earlier: triedBefore(campaignOf(sources), round),
    diagnostics: sources.flatMap((source) => {
      const tried = triedBefore(campaignOf([source]), round).filter(({ text }) => text !== '');
      return tried.length === 0 || tried.some(isDecided)
        ? source.diagnostics
        : [...source.diagnostics, located(aboutHistory.closes_nothing(tried.length), source.name)];
    }),
  };
}
