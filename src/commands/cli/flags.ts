// The flags that several commands have, and the parsers of flag values.
import { InvalidArgumentError, Option } from 'commander';
import { suggestion } from '../../base/spelling.js';
import { didYouMean, series } from '../../base/words.js';
import { ROLES, type Overrides } from '../../history/log/columns.js';
import { measuredIn, numberIn } from '../../parse/scalars.js';
import type { Amount } from '../../round/agenda.js';
import { amountIn, shareIn } from '../../round/read/amounts.js';

export function invalid(expected: string): never {
  throw new InvalidArgumentError(`It must be ${expected}`);
}

export function formatFlag(formats: readonly string[]): Option {
  return new Option(
    '--format <format>',
    `what standard output shows: ${series(formats, 9, 'or')} (default: table)`,
  ).argParser((value) =>
    formats.includes(value)
      ? value
      : invalid(`${series(formats, 9, 'or')}.${didYouMean(suggestion(value, formats))}`),
  );
}

export function roundFlag(): Option {
  return new Option('--round <text>', "this round's name; a file that names another is stale").argParser(
    (value) => value.trim() || invalid('some text.'),
  );
}

export function agentList(value: string): string[] {
  const agents = value
    .split(',')
    .map((agent) => agent.trim())
    .filter(Boolean);
  return agents.length > 0 ? agents : invalid('a list of agents, parted by commas.');
}

export const agentsFlag = (): Option =>
  new Option('--agents <a,b,c>', "the cohort, in place of the agenda's agents").argParser(agentList);

export const branchesFlag = (): Option =>
  new Option('--branches <pattern>', "read this repository's branches, as in 'try/{agent}'");

export const baseFlag = (): Option => new Option('--base <ref>', 'the commit at which the round began');

/** NAME=VALUE, parted at the first "=". */
export function pair(value: string, form: string): [string, string] {
  const at = value.indexOf('=');
  return at > 0 ? [value.slice(0, at).trim(), value.slice(at + 1).trim()] : invalid(`${form}.`);
}

export function fieldFlag(): Option {
  const roles = series(ROLES, 9, 'or');
  return new Option('--field <name=column>', `a log's column for ${roles}; may be repeated`).argParser(
    (value, earlier: Overrides = {}) => {
      const [name, column] = pair(value, 'NAME=COLUMN, as in text=notes');
      const role =
        ROLES.find((one) => one === name.toLowerCase()) ??
        invalid(`for ${roles}.${didYouMean(suggestion(name, ROLES))}`);
      return { ...earlier, [role]: column };
    },
  );
}

export interface HistoryFlags {
  readonly history?: readonly string[];
  readonly field?: Overrides;
}

export function historyFlag(): Option {
  return new Option(
    '--history <path>',
    'earlier rounds: a measurement, a log, or a folder of them; may be repeated',
  ).argParser<string[]>(repeated);
}

export function similarity(value: string): number {
  return fraction(value) || invalid('over 0.');
}

export function seconds(value: string): number {
  const number = numberIn(value);
  return number !== null && number > 0 ? number : invalid('a number of seconds over 0.');
}

export function measured(value: string): number {
  return measuredIn(value) ?? invalid('a plain number, such as 412.5.');
}

export function positiveCount(value: string): number {
  return /^[1-9]\d*$/.test(value) ? Number(value) : invalid('a whole number, 1 or more.');
}

const numberOrPercent = (value: string): number | string | null =>
  /^\d+(\.\d+)?%$/.test(value) ? value : numberIn(value);

export function fraction(value: string): number {
  const share = shareIn(numberOrPercent(value) ?? NaN);
  return share >= 0 && share <= 1 ? share : invalid('a number from 0 to 1, or a percentage.');
}

export function amount(value: string): Amount {
  const written = numberOrPercent(value);
  const parsed = written === null || shareIn(written) < 0 ? 'bad_amount' : amountIn(written, value);
  return typeof parsed === 'string' ? invalid('a count such as 1, or a share such as 25%.') : parsed;
}

export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export const example = (...commands: string[]): string =>
  `\nExample:\n${commands.map((command) => `  ${command}`).join('\n')}`;
