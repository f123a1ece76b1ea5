// A command is a table of options and a use case. Flags, help, the library's types and all validation come from the table.
import { isRecord, own, unique } from '../base/collections.js';
import { refuse } from '../base/diagnostics.js';
import { suggestion } from '../base/spelling.js';
import type { Outcome } from './frontends/streams.js';
import { aboutCommands } from './messages.js';
import type { Readers } from './readers.js';

/** What an option holds: `Given` by a caller in code, and `Value` as the command gets it. undefined is a refusal. */
export interface OptionType<Given, Value = Given> {
  /** To follow "must be". */
  readonly expected: string;
  /** The same of a flag, where that is written otherwise. */
  readonly written?: string;
  /** What a slip may have been meant for. */
  readonly choices?: readonly string[];
  /** It names logs or git, which take long to load. */
  readonly needsReaders?: boolean;
  /** A caller in JavaScript may give anything, whatever the type says. */
  accept(given: Given, name: string): Value | undefined;
  /** `earlier` is what the same flag held before, where it is repeated. */
  parse(text: string, earlier: Value | undefined): Value | undefined;
}

interface OptionRules {
  /** It goes only with one of these options, and with none of those. */
  readonly needs?: readonly string[];
  readonly conflicts?: readonly string[];
  readonly short?: string;
  /** The help of its --no- flag, which makes it false. */
  readonly negation?: string;
}

export interface Option<Given = unknown, Value = unknown> extends OptionRules {
  /** As in <file>. Empty for a switch, and null for what no flag can hold. */
  readonly placeholder: string | null;
  readonly type: OptionType<Given, Value>;
  readonly help: string;
  readonly isRequired?: boolean;
}

export function option<Given, Value>(
  placeholder: string | null,
  holds: OptionType<Given, Value>,
  help: string,
  rules: OptionRules = {},
): Option<Given, Value | undefined> {
  return { placeholder, type: holds, help, ...rules };
}

export function requiredOption<Given, Value>(
  placeholder: string,
  holds: OptionType<Given, Value>,
  help: string,
): Option<Given, Value> {
  return { placeholder, type: holds, help, isRequired: true };
}

export type OptionTable = Readonly<Record<string, Option>>;

/** As a caller of the library gives them. */
export type GivenOptions<Options> = {
  readonly [Key in keyof Options]?: Options[Key] extends Option<infer Given> ? Given : never;
};

/** As the command gets them. */
export type OptionValues<Options> = {
  readonly [Key in keyof Options]: Options[Key] extends Option<unknown, infer Value> ? Value : never;
};

/** What differs between the command line and the library. */
export interface Frontend {
  readonly ownsProcess: boolean;
  /** Shows one line in place of the last, while something takes long. An empty one clears it. */
  readonly showStatus: (line: string) => void;
  /** @internal There wherever an option that was given needs them. */
  readonly readers?: Readers;
}

export interface Command<
  Arguments = OptionTable,
  Options = OptionTable,
  Flags = OptionTable,
  Done = unknown,
> {
  readonly summary: string;
  readonly description: string;
  readonly examples: readonly string[];
  readonly arguments: Arguments;
  readonly options: Options;
  /** Those of the command line alone, since they are about files, streams or exit codes. */
  readonly flags: Flags;
  /** The use case. */
  start(values: OptionValues<Arguments & Options>, frontend: Frontend): Done;
  /** What the command line makes of it. */
  run(start: () => Done, values: OptionValues<Arguments & Options & Flags>): Outcome | Promise<Outcome>;
}

export const defineCommand = <
  Arguments extends OptionTable,
  Options extends OptionTable,
  Flags extends OptionTable,
  Done,
>(
  definition: Command<Arguments, Options, Flags, Done>,
): Command<Arguments, Options, Flags, Done> => definition;

/** A caller's options as the command gets them. Null is no option. */
export function validateOptions<Options extends OptionTable>(
  table: Options,
  given: unknown,
  within = '',
): OptionValues<Options> {
  if (!isRecord(given)) refuse(aboutCommands.bad_option(within || 'options', 'an object'));
  const names = Object.keys(table);
  const values: Record<string, unknown> = {};
  for (const key of unique([...Object.keys(given), ...names])) {
    const name = within ? `${within}.${key}` : key;
    if (given[key] == null && !own(table, key)?.isRequired) continue;
    const { type: holds } =
      own(table, key) ?? refuse(aboutCommands.unknown_option(name, suggestion(key, names), names));
    values[key] = holds.accept(given[key], name) ?? refuse(aboutCommands.bad_option(name, holds.expected));
  }
  return values as OptionValues<Options>;
}

/** `nameOf` spells an option as its door does. */
export function refuseMismatches(
  table: OptionTable,
  values: Readonly<Record<string, unknown>>,
  nameOf: (key: string) => string,
): void {
  const isGiven = (key: string): boolean => values[key] !== undefined && values[key] !== false;
  for (const [key, { needs, conflicts }] of Object.entries(table).filter(([one]) => isGiven(one))) {
    if (needs && !needs.some(isGiven)) refuse(aboutCommands.needs_option(nameOf(key), needs.map(nameOf)));
    const other = conflicts?.find(isGiven);
    if (other) refuse(aboutCommands.conflicting_options(nameOf(key), nameOf(other)));
  }
}
