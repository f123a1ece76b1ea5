import { readNamed } from '../io/files.js';
import { finding } from '../messages/diagnostics.js';
import { MAX_LOG_BYTES } from '../read/limits.js';
import type { Overrides } from '../read/log/columns.js';
import { acceptedLog, auditLog } from '../uses/audit.js';
import { refuse } from '../uses/input-error.js';
import type { Display } from '../uses/render.js';
import type { ChangeFlags } from './change-places.js';
import { EXIT, verdictExitCode, type GateFlags } from './exit-codes.js';
import { judgeOf, type JudgeFlags } from './judge.js';
import { checkOutput, delivered, type Outcome, type OutputFlags } from './outputs.js';

export interface AuditFlags
  extends
    JudgeFlags,
    OutputFlags,
    Pick<ChangeFlags, 'branches' | 'base'>,
    Pick<GateFlags, 'failOnCollapse' | 'allowInconclusive'> {
  readonly field?: Overrides;
  readonly threshold?: number;
}

export async function runAudit(
  path: string | undefined,
  flags: AuditFlags,
  display: Display,
): Promise<Outcome> {
  checkOutput(flags);
  if ((path === undefined) === (flags.branches === undefined)) refuse(finding('needs_log'));
  if (flags.base !== undefined && path !== undefined) refuse(finding('needs_changes'));
  const loaded =
    path === undefined
      ? (await import('./branch-log.js')).logOfBranches(flags)
      : acceptedLog({ name: path, ...readNamed(path, MAX_LOG_BYTES) }, flags.field);

  const audit = auditLog({ ...flags, ...loaded, name: path ?? flags.branches!, judge: judgeOf(flags) });
  const exitCode = flags.failOnCollapse ? verdictExitCode(audit.result.verdict, flags) : EXIT.done;
  return delivered({ ...audit, inputs: path === undefined ? [] : [path] }, flags, display, exitCode);
}
