// The commands, on data in memory. A wrong argument is an InputError, and a bad pool or report never is.
import { isText } from '../../base/collections.js';
import { refuse } from '../../base/diagnostics.js';
import { series } from '../../base/words.js';
import { createBriefWriter } from '../../briefs/brief.js';
import type {
  AgendaFile,
  Allocation,
  Audit,
  Check,
  IdeasFile,
  Measurement,
  Next,
  PoolFile,
  ReportFile,
  Sweep,
  Trend,
  Tried,
} from '../../formats.js';
import { createIdeaIndex, withIdeasFile, type Pending, type ShownWork } from '../../ideas/index.js';
import { judgePrompt, openQuestion, settleBlocking, withAnswer } from '../../ideas/system/index.js';
import { readSettledIdeas, sourceAt } from '../../inputs/load.js';
import { DEFAULT_THRESHOLD } from '../../round/agenda.js';
import { readOrRefuse } from '../../round/read/stored.js';
import { allocateCommand } from '../allocate.js';
import { auditCommand } from '../audit.js';
import { briefCommand } from '../brief.js';
import { checkCommand } from '../check.js';
import {
  refuseMismatches,
  validateOptions,
  type Command,
  type GivenOptions,
  type OptionTable,
  type OptionValues,
} from '../command.js';
import { measureCommand } from '../measure.js';
import { aboutCommands } from '../messages.js';
import { nextCommand } from '../next.js';
import type { ByAgent, LogData } from '../option-types.js';
import * as pages from '../pages.js';
import { readers } from '../readers.js';
import { RENDERERS, renderResult, renderStory, type Format, type Result } from '../render.js';
import { IDEAS_OPTIONS } from '../shared-options.js';
import { showCommand } from '../show.js';
import { sweepCommand } from '../sweep.js';
import { trendCommand } from '../trend.js';
import { triedCommand } from '../tried.js';

export type NextOptions = GivenOptions<typeof nextCommand.options>;
export type AllocateOptions = GivenOptions<typeof allocateCommand.options>;
export type SweepOptions = GivenOptions<typeof sweepCommand.options> & { readonly axis: string };
export type MeasureOptions = GivenOptions<typeof measureCommand.options>;
export type BriefOptions = GivenOptions<typeof briefCommand.options>;
export type CheckOptions = GivenOptions<typeof checkCommand.options>;
export type IdeasOptions = GivenOptions<typeof trendCommand.options>;
export type AuditOptions = GivenOptions<typeof auditCommand.options>;
export type TriedOptions = GivenOptions<typeof triedCommand.options>;
export type RenderOptions = GivenOptions<typeof showCommand.options>;

type JudgeValues = OptionValues<typeof IDEAS_OPTIONS>;

/** `given` are the command's arguments in their order, and then its options. */
function startCommand<Done>(
  definition: Command<OptionTable, OptionTable, OptionTable, Done>,
  given: readonly unknown[],
): [Done, JudgeValues] {
  const names = Object.keys(definition.arguments);
  const values = {
    ...validateOptions(definition.arguments, Object.fromEntries(names.map((name, at) => [name, given[at]]))),
    ...validateOptions(definition.options, given[names.length] ?? {}),
  };
  refuseMismatches(definition.options, values, (key) => key);
  return [
    definition.start(values, {
      ownsProcess: false,
      showStatus() {},
      showProgress() {},
      notify() {},
      readers,
    }),
    values as JudgeValues,
  ];
}

/** Asks the judge until nothing is open, and goes on with the use case. */
function settleAndFinish<Done>([pending, options]: [Pending<Done>, JudgeValues]): Done {
  return pending.finish(
    settleBlocking(withIdeasFile(pending.ideaIndex, readSettledIdeas(options.ideas)), options),
  );
}

/** Takes a campaign's round as far as it goes without a model. It alone works on files: those beside the agenda. */
export async function next(...given: [agendaPath?: string, options?: NextOptions]): Promise<Next> {
  return (await startCommand(nextCommand, given)[0]).result;
}

/** Picks one of each agent's own candidates. */
export async function allocate(
  ...given: [agenda: AgendaFile, pools: ByAgent<PoolFile>, options?: AllocateOptions]
): Promise<Allocation> {
  return (await settleAndFinish(startCommand(allocateCommand, given))).result;
}

/** Shows what variety costs at each cap on one axis. */
export async function sweep(
  ...given: [agenda: AgendaFile, pools: ByAgent<PoolFile>, options: SweepOptions]
): Promise<Sweep> {
  return (await settleAndFinish(startCommand(sweepCommand, given))).result;
}

/** Compares concentration as planned and as built. */
export function measure(
  ...given: [plan: Allocation | AgendaFile, reports: ByAgent<ReportFile>, options?: MeasureOptions]
): Measurement {
  return settleAndFinish(startCommand(measureCommand, given)).result;
}

/** Writes a prompt. An agenda gives a planning brief, and an allocation gives a work order or a replanning brief. */
export function brief(...given: [from: AgendaFile | Allocation, options?: BriefOptions]): string {
  const [{ result: request }] = startCommand(briefCommand, given);
  return createBriefWriter(request)(request.agent);
}

/** Says what an agent should mend in its pool or report. */
export function check(...given: [plan: AgendaFile | Allocation, options?: CheckOptions]): Check {
  return startCommand(checkCommand, given)[0];
}

/** Shows concentration round by round, and what recurs. */
export function trend(...given: [measurements: readonly Measurement[], options?: IdeasOptions]): Trend {
  return startCommand(trendCommand, given)[0].result;
}

/** Finds the repeats among a log's experiments. With a log of null, it reads the repository of the working directory. */
export function audit(...given: [log: LogData | null, options?: AuditOptions]): Audit {
  return settleAndFinish(startCommand(auditCommand, given)).result;
}

/** Whether an idea was tried before. */
export function tried(...given: [text: string, log: LogData | null, options?: TriedOptions]): Tried {
  return settleAndFinish(startCommand(triedCommand, given)).result;
}

/** The arguments of each function that compares texts. */
interface Arguments {
  allocate: Parameters<typeof allocate>;
  measure: Parameters<typeof measure>;
  audit: Parameters<typeof audit>;
  tried: Parameters<typeof tried>;
}

/** A prompt is the next question for a model. */
export interface Prompt {
  readonly prompt: string;
  /** The answer must give this as its "question". */
  readonly id: string;
  readonly texts: readonly string[];
  /** The works have the same texts, each with the patch that is shown beside it. */
  readonly works: readonly ShownWork[];
}

/** Returns the next prompt for the call that these arguments would make, or null once all is settled, as --ask does. */
export function ask<Name extends keyof Arguments>(name: Name, ...given: Arguments[Name]): Prompt | null {
  const commands = {
    allocate: allocateCommand,
    measure: measureCommand,
    audit: auditCommand,
    tried: triedCommand,
  };
  if (!Object.hasOwn(commands, name))
    refuse(aboutCommands.bad_option('name', series(Object.keys(commands), 9, 'or')));
  const [{ ideaIndex }, { ideas, judgeBatch }] = startCommand<Pending<unknown>>(commands[name], given);
  const question = openQuestion(withIdeasFile(ideaIndex, readSettledIdeas(ideas)), judgeBatch);
  return (
    question && {
      prompt: judgePrompt(question),
      id: question.id,
      texts: question.works.map(({ text }) => text),
      works: question.works,
    }
  );
}

/** Adds a model's reply to a prompt from `ask` to the ideas. A reply that cannot be taken is an InputError. */
export function answer(prompt: Prompt, reply: string | object, ideas?: IdeasFile | string): IdeasFile {
  if (!Array.isArray(prompt?.works)) refuse(aboutCommands.bad_option('prompt', 'what ask returned'));
  const before = withIdeasFile(
    createIdeaIndex(DEFAULT_THRESHOLD),
    readSettledIdeas(validateOptions(IDEAS_OPTIONS, { ideas }).ideas),
  );
  const { entries } = withAnswer(before, prompt, sourceAt({ name: 'reply', data: reply }));
  return {
    ideas: entries.map(({ name, texts, patches, questions, also }) => ({
      name,
      texts: [...texts],
      ...(patches.length > 0 && { patches: [...patches] }),
      ...(questions.length > 0 && { questions: [...questions] }),
      ...(also.length > 0 && { also: [...also] }),
    })),
  };
}

/** Returns a result as its command would print it. */
export function render(result: Result, options: RenderOptions | Format = {}): string {
  const {
    format = 'table',
    width = 100,
    agent,
  } = validateOptions(showCommand.options, isText(options) ? { format: options } : options);
  const kinds = Object.keys(RENDERERS);
  if (!kinds.some((kind) => result?.format === `cohort/${kind}`))
    refuse(aboutCommands.bad_option('result', `a result of ${series(kinds, 9, 'or')}`));
  const diagnostics = 'diagnostics' in result ? result.diagnostics : [];
  const request = { format, display: { width, colour: false, summaryBytes: 0 }, diagnostics, pages };
  const isStored =
    agent !== undefined || result.format === 'cohort/allocation' || result.format === 'cohort/measurement';
  const stored = isStored && readOrRefuse({ name: 'result', data: result }, ['allocation', 'measurement']);
  return (stored && agent !== undefined ? renderStory(stored, agent, request) : renderResult(result, request))
    .stdout;
}
