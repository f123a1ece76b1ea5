// The functions that compare texts, as far as they go before ideas are settled.
import { prepared, type Prepared } from '../../allocate/round.js';
import { logOfGit } from '../../audit/git.js';
import { isRecord } from '../../base/collections.js';
import type { Diagnosed } from '../../base/diagnosed.js';
import { loadChanges } from '../../changes/git/changes.js';
import { ownFiles } from '../../changes/own-work.js';
import type {
  AgendaFile,
  Allocation,
  Audit,
  Measurement,
  PoolFile,
  ReportFile,
  Tried,
} from '../../formats.js';
import type { LoadedLog } from '../../history/experiment.js';
import { measurementSource } from '../../history/sources.js';
import type { Pending } from '../../ideas/judge/pending.js';
import { statedLimits, type Agenda } from '../../round/agenda.js';
import { planFrom } from '../../round/read/plan.js';
import { auditAgenda, auditLog, loadedLog } from '../uses/audit.js';
import { measureRound } from '../uses/measure.js';
import { triedBefore } from '../uses/tried.js';
import {
  checked,
  demand,
  entriesOf,
  type AllocateOptions,
  type AuditOptions,
  type ByAgent,
  type Experiments,
  type MeasureOptions,
  type TriedOptions,
} from './options.js';
import { allocateRequest, filesOf, given, logIn } from './requests.js';

export function allocating(
  agenda: AgendaFile,
  pools: ByAgent<PoolFile>,
  options: AllocateOptions = {},
): Pending<Prepared> {
  return prepared(allocateRequest(agenda, pools, checked(options)));
}

export function measuring(
  plan: Allocation | AgendaFile,
  reports: ByAgent<ReportFile>,
  options: MeasureOptions = {},
): Pending<Diagnosed<Measurement>> {
  const { round, limits = {}, changes, branches, base, baseline } = checked(options);
  const loaded = planFrom(given('plan', plan, ['allocation', 'agenda']), { round });
  const { agenda, intents } = loaded;
  const byAgent = new Map(entriesOf(changes).map(([agent, files]) => [agent, ownFiles(files, agenda)]));
  return measureRound({
    plan: loaded,
    baseline,
    reports: filesOf(reports, 'reports'),
    limits: statedLimits(limits),
    changes: branches
      ? (agents) => loadChanges({ branches, base }, agenda, { agents, intents }, [])
      : changes && (() => ({ root: '', agents: [...byAgent.keys()], byAgent, files: [], diagnostics: [] })),
  });
}

/** With no log, the repository of the working directory is read. */
function experimentsAt(log: Experiments, options: AuditOptions, agenda: Agenda | null): LoadedLog {
  if (log === null) return logOfGit(options, { agenda });
  const isMeasured =
    Array.isArray(log) &&
    log.length > 0 &&
    log.every((row) => isRecord(row) && row.format === 'cohort/measurement');
  if (!isMeasured) return loadedLog(logIn('log', log, options.field));
  const measurements = (log as unknown[]).flatMap(
    (data, at) => measurementSource({ name: String(at + 1), data }).measurements,
  );
  return loadedLog({ name: 'log', measurements, logs: [], diagnostics: [] });
}

export function auditing(log: Experiments, options: AuditOptions = {}): Pending<Diagnosed<Audit>> {
  const rest = checked(options);
  return auditLog({ ...rest, ...experimentsAt(log, rest, auditAgenda()), name: 'log' });
}

export function trying(
  text: string,
  log: Experiments,
  options: TriedOptions = {},
): Pending<Diagnosed<Tried>> {
  demand('text', text, ['text', (value) => typeof value === 'string']);
  const rest = checked(options);
  return triedBefore({ ...rest, ...experimentsAt(log, rest, null), text });
}
