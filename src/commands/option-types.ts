// What options hold, each with how a flag spells it and what makes it wrong.
import { isRecord, isText } from '../base/collections.js';
import { refuse } from '../base/diagnostics.js';
import { series } from '../base/words.js';
import { entriesOf, type Input, type Keyed } from '../inputs/input.js';
import { measuredIn, numberIn } from '../parse/scalars.js';
import type { Amount } from '../round/agenda.js';
import { amountIn, shareIn } from '../round/read/amounts.js';
import { option, validateOptions, type Option, type OptionType } from './command.js';
import { aboutCommands } from './messages.js';

/** Each agent has a document, or a model's raw answer, which is read as a file would be. */
export type ByAgent<Document> = readonly (Document & { agent: string })[] | Keyed<Document | string>;

/** A log is given as its text, or as its rows. */
export type LogData = string | readonly object[];

/** Makes a type whose value is the same in code and on the command line, once `read` has parsed the flag's text. */
export function simpleType<Value>(
  expected: string,
  holds: (value: Value) => boolean,
  read: (text: string) => unknown = (text) => text,
): OptionType<Value> {
  const accept = (given: Value): Value | undefined => (holds(given) ? given : undefined);
  return { expected, accept, parse: (text) => accept(read(text) as Value) };
}

const numberType = (
  expected: string,
  holds: (value: number) => boolean,
  read: (text: string) => unknown = numberIn,
): OptionType<number> => simpleType(expected, (value) => typeof value === 'number' && holds(value), read);

export const wholeNumber = (least: number, most = Infinity): OptionType<number> =>
  numberType(
    most === Infinity ? `a whole number, ${least} or more` : `a whole number from ${least} to ${most}`,
    (value) => Number.isInteger(value) && value >= least && value <= most,
  );

const PERCENTAGE = /^\d+(\.\d+)?%$/;
const shareOrNumber = (text: string): number | null =>
  PERCENTAGE.test(text) ? shareIn(text) : numberIn(text);

export const TEXT = simpleType<string>('text', isText);
export const SWITCH = simpleType<boolean>('true or false', (value) => typeof value === 'boolean');
export const NUMBER = numberType('a plain number, such as 412.5', Number.isFinite, measuredIn);
export const SECONDS = numberType('a number of seconds over 0', (value) => value > 0);
export const DOLLARS = numberType('a number of dollars over 0', (value) => value > 0);
export const FRACTION = numberType(
  'a number from 0 to 1',
  (value) => value >= 0 && value <= 1,
  shareOrNumber,
);
export const SIMILARITY = numberType(
  'a number over 0, and at most 1',
  (value) => value > 0 && value <= 1,
  shareOrNumber,
);

export const switchOption = (
  help: string,
  rules?: Parameters<typeof option>[3],
): Option<boolean, boolean | undefined> => option('', SWITCH, help, rules);

export const choiceOf = <Choice extends string>(list: readonly Choice[]): OptionType<Choice> => ({
  ...simpleType<Choice>(series(list, Infinity, 'or'), (value) => list.includes(value)),
  choices: list,
});

export const NAME: OptionType<string | number, string> = {
  expected: 'some text',
  accept: (given) => (isText(given) || typeof given === 'number' ? String(given) : undefined),
  parse: (text) => text.trim() || undefined,
};

export const AGENTS: OptionType<readonly string[]> = {
  ...simpleType<readonly string[]>(
    'a list of one agent or more',
    (value) => Array.isArray(value) && value.length > 0 && value.every(isText),
    (text) => text.split(',').flatMap((agent) => agent.trim() || []),
  ),
  written: 'a list of agents, parted by commas',
};

/** The flag names one agent, and may be repeated. */
export const REPEATED_AGENTS: OptionType<readonly string[]> = {
  expected: AGENTS.expected,
  written: "an agent's name",
  accept: (given, name) => AGENTS.accept(given, name),
  parse: (text, earlier = []) => (text.trim() === '' ? undefined : [...earlier, text.trim()]),
};

function amountOf(value: unknown, spelling = String(value)): Amount | undefined {
  const isWritten = typeof value === 'number' ? value >= 0 : isText(value) && PERCENTAGE.test(value);
  const amount = isWritten ? amountIn(value as number | string, spelling) : 'bad_amount';
  return isText(amount) ? undefined : amount;
}

export const AMOUNT: OptionType<number | string, Amount> = {
  expected: 'a count such as 1, or a share such as 25%',
  accept: (given) => amountOf(given),
  parse: (text) => amountOf(numberIn(text) ?? text, text),
};

/**
 * Makes a type that is a record in code, and a repeatable NAME=VALUE on the command line. A list gives one
 * pair for each item.
 */
export function pairsOf<Given, Value>(
  inner: OptionType<Given, Value>,
  expected: string,
  written: string,
): OptionType<Keyed<Given | readonly Given[]>, (readonly [string, Value])[]> {
  return {
    expected,
    written,
    accept(given, name) {
      const all = entriesOf(given)?.flatMap(([key, items]) =>
        ([items].flat() as Given[]).map((item) => [key, inner.accept(item, name)] as const),
      );
      return all?.every((pair): pair is [string, Value] => pair[1] !== undefined) ? all : undefined;
    },
    parse(text, earlier = []) {
      const [, key, rest = ''] = /^([^=]+)=(.*)/s.exec(text) ?? [];
      const value = inner.parse(rest.trim(), undefined);
      return key === undefined || value === undefined ? undefined : [...earlier, [key.trim(), value]];
    },
  };
}

/** Makes the type of a record with fixed keys, each of which is validated as an option. */
export function recordOf<Key extends string, Value>(
  keys: readonly Key[],
  inner: OptionType<Value>,
  expected: string,
): OptionType<Partial<Record<Key, Value>>> {
  const table = Object.fromEntries(keys.map((key) => [key, option(null, inner, '')]));
  return {
    expected,
    choices: keys,
    accept: (given, name) => validateOptions(table, given, name) as typeof given,
    parse(text, earlier) {
      const [name, value] = pairsOf(inner, '', '').parse(text, [])?.[0] ?? [];
      const key = keys.find((one) => one === name?.toLowerCase());
      return key && { ...earlier, [key]: value };
    },
  };
}

export function inputOf<Given>(
  expected: string,
  holds: (given: Given) => boolean = isRecord,
): OptionType<Given, Input> {
  return {
    expected: `${expected}. The library reads no path`,
    written: 'a path',
    accept: (data, name) => (holds(data) ? { name, data } : undefined),
    parse: (path) => (path === '' ? undefined : { path }),
  };
}

/** A list in code, and a flag that may be repeated. */
export function listOf<Given>(
  inner: OptionType<Given, Input>,
  expected: string,
  least = 0,
): OptionType<readonly Given[], Input[]> {
  const item = (one: Given, name: string): Input =>
    inner.accept(one, name) ?? refuse(aboutCommands.bad_option(name, inner.expected));
  return {
    expected,
    accept: (given, name) =>
      Array.isArray(given) && given.length >= least
        ? given.map((one: Given, at) => item(one, `${name}[${at}]`))
        : undefined,
    parse: (path, earlier = []) => [...earlier, { path }],
  };
}

export const documentsByAgent = <Document>(): OptionType<ByAgent<Document>, Input> =>
  inputOf(
    'a list of documents, or a record or Map from agent to document',
    (given) => Array.isArray(given) || entriesOf(given as Keyed<unknown>) !== undefined,
  );

export const isLog = (given: unknown): boolean =>
  Array.isArray(given) || (isText(given) && /[\n{]/.test(given));
