import { logOf, type HistorySource } from '../history/remember.js';
import { samenessOf } from '../ideas/sameness.js';
import { auditOf, worksIn } from '../measure/audit.js';
import { finding, located } from '../messages/diagnostics.js';
import { IDEA_AGENDA } from '../messages/ideas.js';
import { InputError, refuse } from '../messages/input-error.js';
import type { Agenda } from '../model/agenda.js';
import type { LoadedLog } from '../model/experiment.js';
import type { Audit } from '../model/formats.js';
import { DEFAULT_THRESHOLD } from '../model/ideas.js';
import type { Better } from '../model/metric.js';
import { accepted, diagnosed, ofFound, ofNamed, type Diagnosed, type Diagnostics } from './given.js';
import type { Pending } from './judge.js';

let suggested: Agenda | undefined;

/** An audit judges each round by the agenda that it goes on to suggest. */
export function auditAgenda(): Agenda {
  return (suggested ??= accepted({ name: 'agenda', bytes: Buffer.from(IDEA_AGENDA.join('\n')) }, [
    'agenda',
  ]).agenda);
}

export interface AuditRequest extends LoadedLog {
  readonly name: string;
  readonly better?: Better | undefined;
  readonly threshold?: number | undefined;
}

export function auditLog({
  name,
  log,
  diagnostics,
  better,
  threshold = DEFAULT_THRESHOLD,
}: AuditRequest): Pending<Diagnosed<Audit>> {
  if (log.experiments.length === 0 && log.read_from !== 'open_branches')
    throw new InputError([...diagnostics, located(finding('empty_log'), name)]);
  // Measurements, and a folder's logs, hold values under no one column.
  const hasValues = log.experiments.some(({ value }) => value != null);
  if (log.columns.metric ? !better : better && !hasValues) refuse(finding('needs_metric_column'));
  const read = logDiagnostics({ log, diagnostics });
  return {
    sameness: samenessOf(threshold, worksIn(log.experiments)),
    finish: (sameness) => diagnosed(auditOf(log, auditAgenda().axes[0]!, sameness, better), [read]),
  };
}

export const loadedLog = (source: HistorySource): LoadedLog => ({
  log: logOf(source),
  diagnostics: source.diagnostics,
});

/** A branch's name is no path, and is stored whole. */
export const logDiagnostics = ({ log, diagnostics }: LoadedLog): Diagnostics =>
  log.rounds_from === 'branches' ? ofFound('', diagnostics) : ofNamed(diagnostics);
