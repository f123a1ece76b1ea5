import { auditOf, worksIn } from '../../audit/audit.js';
import { aboutAudit } from '../../audit/messages.js';
import { diagnosed, ofFound, ofNamed, type Diagnosed, type Diagnostics } from '../../base/diagnosed.js';
import { InputError, located, refuse } from '../../base/diagnostics.js';
import type { Audit } from '../../formats.js';
import type { LoadedLog } from '../../history/experiment.js';
import { aboutHistory } from '../../history/messages.js';
import { logOf, type HistorySource } from '../../history/remember.js';
import type { Pending } from '../../ideas/judge/pending.js';
import { samenessOf } from '../../ideas/sameness.js';
import { IDEA_AGENDA } from '../../ideas/wording.js';
import { DEFAULT_THRESHOLD, type Agenda } from '../../round/agenda.js';
import type { Better } from '../../round/metric.js';
import { accepted } from '../../round/read/stored.js';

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
    throw new InputError([...diagnostics, located(aboutHistory.empty_log(), name)]);
  // Measurements, and a folder's logs, hold values under no one column.
  const hasValues = log.experiments.some(({ value }) => value != null);
  if (log.columns.metric ? !better : better && !hasValues) refuse(aboutAudit.needs_metric_column());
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
