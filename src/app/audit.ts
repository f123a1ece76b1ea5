import { readNamed } from '../io/files.js';
import { finding } from '../messages/diagnostics.js';
import { MAX_LOG_BYTES } from '../read/limits.js';
import type { Overrides } from '../read/log/columns.js';
import { acceptedLog, auditAgenda, auditLog, type LoadedLog } from '../uses/audit.js';
import { refuse } from '../uses/input-error.js';
import type { ChangeFlags } from './changes.js';
import { EXIT, verdictExitCode, type GateFlags } from './exit-codes.js';
import type { Format } from './formats.js';
import { judgeOf, type JudgeFlags } from './judge.js';
import { formatFor, protectInputs, save, type Outcome } from './outputs.js';
import { present, type Display } from './present.js';

export interface AuditFlags
  extends
    JudgeFlags,
    Pick<ChangeFlags, 'branches' | 'base'>,
    Pick<GateFlags, 'failOnCollapse' | 'allowInconclusive'> {
  readonly field?: Overrides;
  readonly threshold?: number;
  readonly output?: string;
  readonly format?: Format;
}

export async function runAudit(
  path: string | undefined,
  flags: AuditFlags,
  display: Display,
): Promise<Outcome> {
  const format = formatFor(flags.output, flags.format);
  if ((path === undefined) === (flags.branches === undefined)) refuse(finding('needs_log'));
  if (flags.base !== undefined && path !== undefined) refuse(finding('needs_changes'));
  const loaded =
    path === undefined
      ? await fromBranches(flags)
      : acceptedLog({ name: path, ...readNamed(path, MAX_LOG_BYTES) }, flags.field);
  protectInputs(flags.output, path === undefined ? [] : [path]);

  const { result, diagnostics } = auditLog({
    ...flags,
    ...loaded,
    name: path ?? flags.branches!,
    judge: judgeOf(flags),
  });
  const printout = await present(result, format, display, diagnostics);
  save(flags.output, result);
  return {
    ...printout,
    diagnostics,
    exitCode: flags.failOnCollapse ? verdictExitCode(result.verdict, flags) : EXIT.done,
  };
}

/** Branches are one round. The text of each is its own commits' messages, and its patch is evidence too. */
async function fromBranches(flags: AuditFlags): Promise<LoadedLog> {
  const { loadChanges } = await import('./changes.js');
  const { agents, byAgent, messages, diagnostics } = loadChanges(
    flags,
    auditAgenda(),
    { agents: [], intents: null },
    [],
  );
  const experiments = agents.map((agent) => ({
    id: agent,
    agent,
    round: '1',
    text: messages(agent).join('\n'),
    outcome: null,
    lesson: null,
    code: byAgent.get(agent)?.code,
  }));
  const columns = {
    text: null,
    title: null,
    agent: null,
    round: null,
    id: null,
    outcome: null,
    lesson: null,
  };
  return { log: { columns, agent_columns: [], rounds_from: 'branches', experiments }, diagnostics };
}
