// The same two jobs on data in memory. Nothing here reads or writes a file.
import { ownFiles } from '../changes/own-work.js';
import { runCommand } from '../io/shell.js';
import { finding } from '../messages/diagnostics.js';
import { judgeFaults } from '../messages/ideas.js';
import { statedLimits } from '../model/agenda.js';
import type { AgendaFile, Allocation, Measurement, PoolFile, ReportFile, Test } from '../model/formats.js';
import type { Judge } from '../model/ideas.js';
import { byText } from '../model/order.js';
import type { Solver } from '../model/problem.js';
import type { ChangedFile } from '../model/report.js';
import type { AgentSource } from '../read/source.js';
import { DEFAULT_TIME_LIMIT, withDeadline, within } from '../solver/deadline.js';
import { startSolver } from '../solver/thread.js';
import { allocateRound } from '../uses/allocate.js';
import { accepted, type AgentFiles } from '../uses/given.js';
import { refuse } from '../uses/input-error.js';
import { DEFAULT_JUDGE_TIME_LIMIT, judgeFrom } from '../uses/judge.js';
import { measureRound } from '../uses/measure.js';

/** Documents that each name their agent, or a record from agent to document. Text is read as a file would be. */
export type ByAgent<Document> =
  readonly (Document & { agent: string })[] | Readonly<Record<string, Document | string>>;

export interface JudgeOptions {
  /** As --judge: a shell command. Or a function from the prompt to the answer. */
  readonly judge?: string | ((prompt: string) => string);
  /** For a command, in seconds. Default: 120. */
  readonly judgeTimeLimit?: number;
}

export interface AllocateOptions extends JudgeOptions {
  /** The cohort, in place of the agenda's `agents`. */
  readonly agents?: readonly string[];
  readonly round?: string;
  readonly disable?: boolean;
  /** In seconds. Default: 10. */
  readonly timeLimit?: number;
  /** In place of HiGHS. Its answer is verified all the same. */
  readonly solver?: Solver;
}

export interface MeasureOptions extends JudgeOptions {
  readonly round?: string;
  /** As --max-hhi, --max-gap and --max-share: numbers from 0 to 1. */
  readonly limits?: Readonly<Partial<Record<Test, number>>>;
  /** The files that each agent changed, for the axes that have `paths`. */
  readonly changes?: Readonly<Record<string, readonly ChangedFile[]>>;
}

/** Picks one of each agent's own candidates. Rejects with an InputError for a bad agenda, and never for a bad pool. */
export async function allocate(
  agenda: AgendaFile,
  pools: ByAgent<PoolFile>,
  options: AllocateOptions = {},
): Promise<Allocation> {
  const { timeLimit = DEFAULT_TIME_LIMIT, solver } = options;
  if (!(timeLimit > 0)) refuse(finding('bad_option', 'timeLimit', 'a number of seconds over 0'));
  if (options.agents?.length === 0) refuse(finding('empty_roster'));
  const highs: Solver = (problem, seconds) =>
    within(seconds, (deadline) => startSolver().solve(problem, deadline));
  const { result } = await allocateRound({
    ...options,
    agenda: accepted({ name: 'agenda', data: agenda }, ['agenda']),
    judge: judgeIn(options),
    pools: filesOf(pools, 'pools'),
    solver: solver ? withDeadline(solver) : highs,
    secondsLeft: () => timeLimit,
  });
  return result;
}

/** Compares concentration as planned and as built. Throws an InputError for a bad plan, and never for a bad report. */
export function measure(
  plan: Allocation | AgendaFile,
  reports: ByAgent<ReportFile>,
  options: MeasureOptions = {},
): Measurement {
  const limits = options.limits ?? {};
  for (const [name, limit] of Object.entries(limits))
    if (limit !== undefined && !(limit >= 0 && limit <= 1))
      refuse(finding('bad_option', name, 'a number from 0 to 1'));
  const loaded = accepted({ name: 'plan', data: plan }, ['allocation', 'agenda']);
  const byAgent = new Map(
    Object.entries(options.changes ?? {}).map(([agent, files]) => [agent, ownFiles(files, loaded.agenda)]),
  );
  return measureRound({
    plan: loaded,
    reports: filesOf(reports, 'reports'),
    round: options.round,
    judge: judgeIn(options),
    limits: statedLimits(limits),
    changes:
      options.changes &&
      (() => ({ root: '', agents: [...byAgent.keys()], byAgent, files: [], diagnostics: [] })),
  }).result;
}

function judgeIn({ judge, judgeTimeLimit = DEFAULT_JUDGE_TIME_LIMIT }: JudgeOptions): Judge | undefined {
  if (judge === undefined) return undefined;
  return judgeFrom((prompt) => {
    if (typeof judge === 'string') return runCommand(judge, prompt, judgeTimeLimit);
    try {
      return Buffer.from(judge(prompt));
    } catch (error) {
      return { failure: judgeFaults.threw(String(error)) };
    }
  });
}

function filesOf(documents: ByAgent<object>, what: string): AgentFiles {
  const isList = Array.isArray(documents);
  const sources = Object.entries(documents)
    .map(([key, data]: [string, unknown]): AgentSource => {
      const named = (data as { agent?: string | number } | null)?.agent;
      const agent = isList ? String(named ?? `${what}[${key}]`) : key;
      return {
        name: agent,
        agent,
        pathDecides: !isList,
        ...(typeof data === 'string' ? { bytes: Buffer.from(data) } : { data }),
      };
    })
    .sort((a, b) => byText(a.name, b.name));
  return { name: what, root: '', sources, folders: [] };
}
