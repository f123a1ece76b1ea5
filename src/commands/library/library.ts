// The commands, on data in memory. A wrong argument is an InputError, and a bad pool or report never is.
import { allocateRound } from '../../allocate/round.js';
import { sweepCaps } from '../../allocate/sweep.js';
import { series } from '../../base/words.js';
import { checkFiles, oneDocument, type ToCheck } from '../../briefs/check.js';
import type {
  AgendaFile,
  Allocation,
  Audit,
  Check,
  Measurement,
  PoolFile,
  ReportFile,
  Sweep,
  Trend,
  Tried,
} from '../../formats.js';
import type { Pending } from '../../ideas/judge/pending.js';
import { judgePrompt } from '../../ideas/judge/prompt.js';
import { planFrom } from '../../round/read/plan.js';
import * as pages from '../pages.js';
import { briefFor } from '../uses/brief.js';
import { FORMATS, type Format, type Result } from '../uses/formats.js';
import { rendered, renderedStory } from '../uses/render.js';
import { trendOver } from '../uses/trend.js';
import type { Prompt } from './answer.js';
import {
  checked,
  demand,
  type AllocateOptions,
  type AuditOptions,
  type BriefOptions,
  type ByAgent,
  type CheckOptions,
  type Experiments,
  type IdeasOptions,
  type JudgeOptions,
  type MeasureOptions,
  type RenderOptions,
  type SweepOptions,
  type TriedOptions,
} from './options.js';
import { allocating, auditing, measuring, trying } from './pending.js';
import { contentOf, filesOf, given, historyIn } from './requests.js';
import { entriesIn, questionOf, settledNow } from './settling.js';

/** Picks one of each agent's own candidates. */
export async function allocate(
  agenda: AgendaFile,
  pools: ByAgent<PoolFile>,
  options: AllocateOptions = {},
): Promise<Allocation> {
  return (await allocateRound(settledNow(allocating(agenda, pools, options), checked(options)))).result;
}

/** What variety costs at each cap on one axis. */
export async function sweep(
  agenda: AgendaFile,
  pools: ByAgent<PoolFile>,
  options: SweepOptions,
): Promise<Sweep> {
  const { axis, ...rest } = checked(options);
  demand('axis', axis, ['the name of an axis', Boolean]);
  return (await sweepCaps(settledNow(allocating(agenda, pools, rest), rest), axis)).result;
}

/** Compares concentration as planned and as built. */
export function measure(
  plan: Allocation | AgendaFile,
  reports: ByAgent<ReportFile>,
  options: MeasureOptions = {},
): Measurement {
  return settledNow(measuring(plan, reports, options), checked(options)).result;
}

/** A prompt: to plan, from an agenda, or to work or replan, from an allocation. */
export function brief(from: AgendaFile | Allocation, options: BriefOptions = {}): string {
  const rest = checked(options);
  return briefFor({
    ...rest,
    from: given('agenda or allocation', from, ['agenda', 'allocation']),
    history: historyIn(rest),
    ideas: entriesIn(rest),
  });
}

/** What an agent should mend in its pool or report. */
export function check(plan: AgendaFile | Allocation, options: CheckOptions = {}): Check {
  const { pool, pools, report, reports, ...rest } = checked(options);
  const toCheck = (name: string, one: unknown, many: ByAgent<object> | undefined): ToCheck[] => [
    ...(one === undefined ? [] : [oneDocument(name, contentOf(one))]),
    ...(many === undefined ? [] : [{ ...filesOf(many, `${name}s`), areAll: false }]),
  ];
  return checkFiles({
    plan: planFrom(given('plan', plan, ['agenda', 'allocation']), rest),
    ideas: entriesIn(rest),
    pools: toCheck('pool', pool, pools),
    reports: toCheck('report', report, reports),
  });
}

/** Concentration round by round, and what recurs. */
export function trend(measurements: readonly Measurement[], options: IdeasOptions = {}): Trend {
  demand('measurements', measurements, [
    'a list of one measurement or more',
    (value) => Array.isArray(value) && value.length > 0,
  ]);
  const rounds = measurements.map((measurement, index) => ({
    fallbackName: String(index + 1),
    measurement: given(`measurements[${index}]`, measurement, ['measurement']).measurement,
  }));
  return trendOver(rounds, entriesIn(checked(options))).result;
}

/** How many of a log's experiments were the same one. */
export function audit(log: Experiments, options: AuditOptions = {}): Audit {
  return settledNow(auditing(log, options), checked(options)).result;
}

/** Whether an idea was tried before. */
export function tried(text: string, log: Experiments, options: TriedOptions = {}): Tried {
  return settledNow(trying(text, log, options), checked(options)).result;
}

/** The arguments of each function that compares texts. */
interface Arguments {
  allocate: Parameters<typeof allocate>;
  measure: Parameters<typeof measure>;
  audit: Parameters<typeof audit>;
  tried: Parameters<typeof tried>;
}

/** As --ask: the next prompt for the call that these arguments would make, or null once all is settled. */
export function ask<Name extends keyof Arguments>(name: Name, ...args: Arguments[Name]): Prompt | null {
  const calls = { allocate: allocating, measure: measuring, audit: auditing, tried: trying };
  demand('name', name, [series(Object.keys(calls), 9, 'or'), () => Object.hasOwn(calls, name)]);
  const pending = (calls[name] as (...all: unknown[]) => Pending<unknown>)(...args);
  const question = questionOf(pending, checked((args[name === 'audit' ? 1 : 2] ?? {}) as JudgeOptions));
  return question && { prompt: judgePrompt(question), id: question.id, texts: question.texts };
}

/** A result as its command would print it. */
export function render(result: Result, options: RenderOptions | Format = {}): string {
  const {
    format = 'table',
    width = 100,
    agent,
  } = checked(typeof options === 'string' ? { format: options } : options);
  const kinds = Object.keys(FORMATS);
  demand('result', result, [
    `a result of ${series(kinds, 9, 'or')}`,
    () => kinds.some((kind) => result?.format === `cohort/${kind}`),
  ]);
  const diagnostics = 'diagnostics' in result ? result.diagnostics : [];
  const request = { format, display: { width, colour: false, summaryBytes: 0 }, diagnostics, pages };
  const isStored =
    agent !== undefined || result.format === 'cohort/allocation' || result.format === 'cohort/measurement';
  const stored = isStored && given('result', result, ['allocation', 'measurement']);
  return (stored && agent !== undefined ? renderedStory(stored, agent, request) : rendered(result, request))
    .stdout;
}
