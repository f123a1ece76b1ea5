// A caller's data as the use cases take it.
import type { AllocateRequest } from '../../allocate/round.js';
import { DEFAULT_TIME_LIMIT, withDeadline } from '../../allocate/solver/deadline.js';
import { defaultSolver } from '../../allocate/solver/solver.js';
import { isRecord } from '../../base/collections.js';
import { refuse } from '../../base/diagnostics.js';
import { byText } from '../../base/order.js';
import type { Content } from '../../base/system/files.js';
import type { AgendaFile, PoolFile } from '../../formats.js';
import type { Overrides } from '../../history/log/columns.js';
import type { HistorySource } from '../../history/remember.js';
import { logSource, measurementSource } from '../../history/sources.js';
import type { Amount } from '../../round/agenda.js';
import { amountIn } from '../../round/read/amounts.js';
import type { AgentFiles, AgentSource } from '../../round/read/authorship.js';
import { accepted, type Loaded, type StoredKind } from '../../round/read/stored.js';
import { aboutCommands } from '../messages.js';
import {
  demand,
  DOCUMENTS,
  entriesOf,
  type AllocateOptions,
  type ByAgent,
  type HistoryOptions,
} from './options.js';

/** Text is read as a file would be. */
export const contentOf = (data: unknown): Content | { data: unknown } =>
  typeof data === 'string' ? { bytes: Buffer.from(data) } : { data };

export function given<K extends StoredKind>(name: string, data: unknown, kinds: readonly K[]): Loaded<K> {
  demand(name, data, ['an object. The library reads no path', isRecord]);
  return accepted({ name, data }, kinds);
}

export function filesOf(documents: ByAgent<object>, name: string): AgentFiles {
  demand(name, documents, DOCUMENTS);
  const isList = Array.isArray(documents);
  const sources = entriesOf<unknown>(documents as Record<string, unknown>).map(([key, data]): AgentSource => {
    const named = (data as { agent?: string | number } | null)?.agent;
    const agent = isList ? String(named ?? `${name}[${key}]`) : key;
    return { name: agent, agent, pathDecides: !isList, ...contentOf(data) };
  });
  return { name, root: '', sources: sources.sort((a, b) => byText(a.name, b.name)), folders: [] };
}

export function logIn(name: string, log: unknown, field: Overrides | undefined): HistorySource {
  demand(name, log, [
    "a list of rows, or a log's content. The library reads no path",
    (value) => Array.isArray(value) || (typeof value === 'string' && /[\n{]/.test(value)),
  ]);
  return logSource({ name, ...contentOf(log) }, field);
}

export function historyIn({ history, field }: HistoryOptions): HistorySource[] | undefined {
  return history?.map((past, index): HistorySource => {
    const name = `history[${index}]`;
    return isRecord(past) ? measurementSource({ name, data: past }) : logIn(name, past, field);
  });
}

export function allocateRequest(
  agenda: AgendaFile,
  pools: ByAgent<PoolFile>,
  options: AllocateOptions,
): AllocateRequest {
  const { timeLimit = DEFAULT_TIME_LIMIT, solver, keep } = options;
  const amountOf = (cap: number | string): Amount => {
    const amount = amountIn(cap, String(cap));
    return typeof amount === 'string'
      ? refuse(aboutCommands.bad_option('cap', 'a whole count, or a share of at most 100%'))
      : amount;
  };
  return {
    ...options,
    agenda: given('agenda', agenda, ['agenda']),
    pools: filesOf(pools, 'pools'),
    pin: entriesOf(options.pin),
    forbid: entriesOf(options.forbid).flatMap(([agent, ids]) =>
      [ids].flat().map((id) => [agent, id] as const),
    ),
    cap: entriesOf(options.cap).map(([axis, cap]) => [axis, amountOf(cap)]),
    keep: keep && given('keep', keep, ['allocation']).allocation,
    history: historyIn(options),
    solver: solver ? withDeadline(solver) : defaultSolver(),
    secondsLeft: () => timeLimit,
  };
}
