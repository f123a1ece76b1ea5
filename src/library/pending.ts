// The functions that compare texts, as far as they go before ideas are settled.
import { ownFiles } from '../changes/own-work.js';
import { logOfBranches } from '../git/branch-log.js';
import { loadChanges } from '../git/changes.js';
import { statedLimits } from '../model/agenda.js';
import type { AgendaFile, Allocation, Audit, Measurement, PoolFile, ReportFile } from '../model/formats.js';
import { prepared, type Prepared } from '../uses/allocate.js';
import { auditAgenda, auditLog, loadedLog } from '../uses/audit.js';
import { planFrom, type Diagnosed } from '../uses/given.js';
import type { Pending } from '../uses/judge.js';
import { measureRound } from '../uses/measure.js';
import {
  checked,
  entriesOf,
  type AllocateOptions,
  type AuditOptions,
  type ByAgent,
  type LogData,
  type MeasureOptions,
} from './options.js';
import { allocateRequest, filesOf, given, logOf } from './requests.js';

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
  const { round, limits = {}, changes, branches, base } = checked(options);
  const loaded = planFrom(given('plan', plan, ['allocation', 'agenda']), { round });
  const { agenda, intents } = loaded;
  const byAgent = new Map(entriesOf(changes).map(([agent, files]) => [agent, ownFiles(files, agenda)]));
  return measureRound({
    plan: loaded,
    reports: filesOf(reports, 'reports'),
    limits: statedLimits(limits),
    changes: branches
      ? (agents) => loadChanges({ branches, base }, agenda, { agents, intents }, [])
      : changes && (() => ({ root: '', agents: [...byAgent.keys()], byAgent, files: [], diagnostics: [] })),
  });
}

export function auditing(log: LogData | null, options: AuditOptions = {}): Pending<Diagnosed<Audit>> {
  const { field, branches, base, threshold } = checked(options);
  const loaded =
    branches !== undefined && log === null
      ? logOfBranches({ branches, base }, auditAgenda())
      : loadedLog(logOf('log', log, field));
  return auditLog({ ...loaded, name: 'log', threshold });
}
