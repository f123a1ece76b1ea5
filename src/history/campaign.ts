// Earlier rounds: their order, a round that appears twice, and which of them are history.
import { basename, parse } from 'node:path';
import { groupBy } from '../base/collections.js';
import { toDiagnostic } from '../base/diagnostics.js';
import { haveNaturalOrder, inRoundOrder, naturally } from '../base/order.js';
import type { Allocation, Diagnostic, Measurement } from '../formats.js';
import type { StoredGroup } from '../ideas/index.js';
import { haveAddedUp } from '../round/adding-up.js';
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
  /** One for each agent. A report that was left over is an unknown work. */
  readonly experiments: readonly Experiment[];
  /** The agents whose reports look left over. */
  readonly stale: readonly string[];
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
  const ordered = inRoundOrder(
    takes.flatMap((same) => same.slice(-1)),
    ({ round }) => round,
  );
  return {
    rounds: ordered.map((one, at) => {
      const stale = leftOver(one.measurement, ordered[at - 1]?.measurement);
      return { ...one, stale, experiments: experimentsIn(one, new Set(stale)) };
    }),
    repeated: takes.flatMap((same) => same.slice(1, 2)).map(({ round }) => round),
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
    ...rounds.flatMap(({ experiments }) => experiments).filter(isEarlier),
  ];
}

/** The agents whose work is, in all that is known of it, what it was in the round before. */
function leftOver({ work = [] }: Measurement, before: Measurement | undefined): string[] {
  const told = ({
    agent,
    state,
    text,
    lesson,
    value,
    helped,
    effect,
    patch,
  }: (typeof work)[number]): string =>
    JSON.stringify([agent, state, text, lesson, value, effect ? null : helped, patch?.digest]);
  const earlier = new Set(before?.work?.map(told));
  return work
    .filter((one) => one.state === 'built' && one.text && !one.names_round && earlier.has(told(one)))
    .map(({ agent }) => agent);
}

export function staleWarnings({ rounds }: Campaign): Diagnostic[] {
  return rounds
    .filter(({ stale }) => stale.length > 0)
    .map(({ stale, name }) => toDiagnostic(aboutHistory.looks_stale(stale), name));
}

function experimentsIn({ name, measurement }: NamedMeasurement, stale: ReadonlySet<string>): Experiment[] {
  const { round } = measurement;
  const work = (measurement.work ?? []).map((one) =>
    stale.has(one.agent) ? { ...one, state: 'stale' as const, text: null, built: undefined } : one,
  );

  const groups = storedGroups(measurement);
  return work.map(({ agent, text, state, helped, lesson, value, effect, patch, built, part }) => ({
    id: agent,
    source: 'measurement',
    sourceName: basename(name),
    agent,
    round,
    text: built ?? text ?? '',
    storedPatch: patch,
    part,
    outcome: outcomeOf(state, helped),
    standing: standingOf(state),
    lesson,
    value: value ?? null,
    isWithinNoise: effect === 'within_noise',
    hasAddedUp: haveAddedUp(measurement.result?.gain_over_best),
    storedIn: groups.get(agent),
  }));
}

export function outcomeOf(state: WorkState, helped: boolean | null): ExperimentOutcome {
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
    const file = read_from === 'log' ? `${experiments[0]?.sourceName}:` : '';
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
    one.experiments.map((experiment) => ({ ...experiment, round: one.round })),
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
export function closedExperimentsOf({ history }: Allocation): Experiment[] {
  return (history?.closed ?? []).toReversed().map(({ text, round, lesson, source }) => ({
    id: source ?? '',
    source: 'allocation',
    sourceName: '',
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
  const campaign = campaignOf(sources);
  const said = sources.flatMap((source) => {
    const tried = triedBefore(campaignOf([source]), round).filter(({ text }) => text !== '');
    return tried.length === 0 || tried.some(isDecided)
      ? source.diagnostics
      : [...source.diagnostics, toDiagnostic(aboutHistory.closes_nothing(tried.length), source.name)];
  });
  return { earlier: triedBefore(campaign, round), diagnostics: [...said, ...staleWarnings(campaign)] };
}
