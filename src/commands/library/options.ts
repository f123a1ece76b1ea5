// The library's options, and what makes one wrong. A caller in JavaScript has no compiler to tell it.
import type { Solver } from '../../allocate/problem.js';
import { isRecord, own } from '../../base/collections.js';
import { refuse } from '../../base/diagnostics.js';
import { suggestion } from '../../base/spelling.js';
import { series } from '../../base/words.js';
import type { ChangedFile } from '../../changes/patch.js';
import type { Allocation, IdeasFile, Measurement, PoolFile, ReportFile, Test } from '../../formats.js';
import { ROLES, type Overrides } from '../../history/log/columns.js';
import { BETTER, type Better } from '../../round/metric.js';
import { TESTS } from '../../round/tests.js';
import { aboutCommands } from '../messages.js';
import { ALL_FORMATS, type Format } from '../uses/formats.js';

type Keyed<Value> = Readonly<Record<string, Value>> | ReadonlyMap<string, Value>;

/** A document, or a model's raw answer, which is read as a file would be. */
export type ByAgent<Document> = readonly (Document & { agent: string })[] | Keyed<Document | string>;

/** A log's content as text, or its rows. */
export type LogData = string | readonly object[];

/** A log, a list of measurements, or null for the repository of the working directory. */
export type Experiments = LogData | null;

export interface IdeasOptions {
  /** As --ideas: the file's data, or its content as text. It is never changed. */
  readonly ideas?: IdeasFile | string;
}

export interface JudgeOptions extends IdeasOptions {
  /** As --judge: a shell command. Or a function from the prompt to the answer. */
  readonly judge?: string | ((prompt: string) => string);
  /** For a command, in seconds. Default: 120. */
  readonly judgeTimeLimit?: number;
  /** The most texts in one prompt. Default: 100. */
  readonly judgeBatch?: number;
}

export interface HistoryOptions {
  readonly round?: string;
  /** Measurements and logs of earlier rounds. */
  readonly history?: readonly (Measurement | LogData)[];
  /** As --field: a log's column for each role. */
  readonly field?: Overrides;
}

interface BranchOptions {
  /** As --branches and --base. They read the repository of the working directory. */
  readonly branches?: string;
  readonly base?: string;
}

export interface AllocateOptions extends JudgeOptions, HistoryOptions {
  /** The cohort, in place of the agenda's `agents`. */
  readonly agents?: readonly string[];
  readonly disable?: boolean;
  /** In seconds. Default: 10. */
  readonly timeLimit?: number;
  /** In place of our own. Its answer is verified all the same. */
  readonly solver?: Solver;
  /** From agent to candidate. */
  readonly pin?: Keyed<string>;
  readonly forbid?: Keyed<string | readonly string[]>;
  /** From axis to a count, or a share such as "25%". */
  readonly cap?: Keyed<number | string>;
  readonly keep?: Allocation;
  readonly only?: readonly string[];
}

export interface SweepOptions extends AllocateOptions {
  readonly axis: string;
}

export interface MeasureOptions extends JudgeOptions, BranchOptions {
  readonly round?: string;
  /** The agenda's metric before the round. */
  readonly baseline?: number;
  /** As --max-hhi, --max-gap and --max-share: numbers from 0 to 1. */
  readonly limits?: Readonly<Partial<Record<Test, number>>>;
  /** The files that each agent changed. */
  readonly changes?: Keyed<readonly (ChangedFile | Pick<ChangedFile, 'path' | 'lines'>)[]>;
}

export interface BriefOptions extends HistoryOptions, IdeasOptions {
  readonly agent?: string;
  readonly agents?: readonly string[];
  readonly replan?: boolean;
}

export interface CheckOptions extends IdeasOptions {
  readonly pools?: ByAgent<PoolFile>;
  readonly reports?: ByAgent<ReportFile>;
  /** One document, as on standard input. */
  readonly pool?: PoolFile | string;
  readonly report?: ReportFile | string;
  readonly agents?: readonly string[];
  readonly round?: string;
}

interface SourceOptions extends JudgeOptions, BranchOptions, Pick<HistoryOptions, 'field'> {
  readonly threshold?: number;
  /** As --commits. */
  readonly commits?: string;
}

export interface AuditOptions extends SourceOptions {
  /** With `field.metric`, gives each idea its best. */
  readonly better?: Better;
}

export interface TriedOptions extends SourceOptions {
  readonly tries?: number;
}

export interface RenderOptions {
  /** Default: table. */
  readonly format?: Format;
  /** Of a table, in columns. Default: 100. */
  readonly width?: number;
  /** As show --agent. */
  readonly agent?: string;
}

export function entriesOf<Value>(keyed: Keyed<Value> = {}): [string, Value][] {
  return keyed instanceof Map
    ? [...(keyed as ReadonlyMap<string, Value>)]
    : Object.entries<Value>(keyed as Record<string, Value>);
}

type Rule = readonly [expected: string, holds: (value: unknown) => boolean];

const isText = (value: unknown): boolean => typeof value === 'string';
const isKeyed = (value: unknown): value is Keyed<unknown> =>
  value instanceof Map || Object.prototype.toString.call(value) === '[object Object]';
const listOf =
  (holds: Rule[1]): Rule[1] =>
  (value) =>
    Array.isArray(value) && value.every(holds);
const keyedOf =
  (holds: Rule[1]): Rule[1] =>
  (value) =>
    isKeyed(value) && entriesOf(value).every(([key, item]) => isText(key) && holds(item));
const isShare = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value <= 1;

const TEXT: Rule = ['text', isText];
const FLAG: Rule = ['true or false', (value) => typeof value === 'boolean'];
const SECONDS: Rule = ['a number of seconds over 0', (value) => typeof value === 'number' && value > 0];
const AGENTS: Rule = [
  'a list of one agent or more',
  (value) => listOf(isText)(value) && (value as []).length > 0,
];
const DOCUMENT: Rule = ['a document or its text', (value) => isText(value) || typeof value === 'object'];
export const DOCUMENTS: Rule = [
  'a list of documents, or a record or Map from agent to document. The library reads no path',
  (value: unknown): boolean => Array.isArray(value) || keyedOf(() => true)(value),
];

const RULES: Readonly<Record<string, Rule>> = {
  agent: TEXT,
  agents: AGENTS,
  axis: TEXT,
  base: TEXT,
  baseline: ['a number', Number.isFinite],
  better: [series(BETTER, 2, 'or'), (value) => BETTER.some((one) => one === value)],
  branches: TEXT,
  cap: [
    'a record from axis to a count, or a share such as "25%"',
    keyedOf((cap) => (typeof cap === 'number' ? cap >= 0 : /^\d+(\.\d+)?%$/.test(String(cap)))),
  ],
  changes: [
    'a record from agent to a list of {path, lines}',
    keyedOf(listOf((file) => isRecord(file) && isText(file.path) && typeof file.lines === 'number')),
  ],
  commits: TEXT,
  disable: FLAG,
  field: ['a record from role to column', keyedOf(isText)],
  forbid: [
    'a record from agent to a candidate or a list of them',
    keyedOf((ids) => [ids].flat().every(isText)),
  ],
  format: [series(ALL_FORMATS, 9, 'or'), (value) => ALL_FORMATS.some((format) => format === value)],
  history: ['a list of measurements and logs', Array.isArray],
  ideas: [
    "an ideas file's data or content. The library reads no path",
    (value) => isRecord(value) || (typeof value === 'string' && /^$|[\n:]/.test(value)),
  ],
  judge: [
    'a command or a function',
    (value) => (typeof value === 'string' ? value.trim() !== '' : typeof value === 'function'),
  ],
  judgeBatch: ['a whole number, 2 or more', (value) => Number.isInteger(value) && (value as number) >= 2],
  judgeTimeLimit: SECONDS,
  keep: ['an allocation', isRecord],
  limits: ['a record of limits', isRecord],
  only: AGENTS,
  pin: ['a record from agent to candidate', keyedOf(isText)],
  pool: DOCUMENT,
  pools: DOCUMENTS,
  replan: FLAG,
  report: DOCUMENT,
  reports: DOCUMENTS,
  round: TEXT,
  solver: ['a function', (value) => typeof value === 'function'],
  threshold: ['a number over 0, and at most 1', (value) => isShare(value) && value !== 0],
  timeLimit: SECONDS,
  tries: ['a whole number, 1 or more', (value) => Number.isInteger(value) && (value as number) >= 1],
  width: ['a number of columns, 20 or more', (value) => Number.isInteger(value) && (value as number) >= 20],
};

/** The options that are records with keys of their own. */
const INNER: Readonly<Record<string, Readonly<Record<string, Rule>>>> = {
  limits: Object.fromEntries(TESTS.map((test) => [test, ['a number from 0 to 1', isShare]])),
  field: Object.fromEntries(ROLES.map((role) => [role, TEXT])),
};

export function demand(name: string, value: unknown, [expected, holds]: Rule): void {
  if (!holds(value)) refuse(aboutCommands.bad_option(name, expected));
}

/** One object may serve several calls, so any option that some function takes is let through. Null is no option. */
export function checked<Options extends object>(options: Options, rules = RULES, within = ''): Options {
  demand(within || 'options', options, ['an object', isRecord]);
  const given = Object.entries(options as Record<string, unknown>)
    .filter(([, value]) => value != null)
    .map(
      ([key, value]) =>
        [key, key === 'round' && !within && typeof value === 'number' ? String(value) : value] as const,
    );
  for (const [key, value] of given) {
    const [name, names] = [within ? `${within}.${key}` : key, Object.keys(rules)];
    demand(
      name,
      value,
      own(rules, key) ?? refuse(aboutCommands.unknown_option(name, suggestion(key, names), names)),
    );
    if (own(INNER, name)) checked(value as object, INNER[name], name);
  }
  return Object.fromEntries(given) as Options;
}
