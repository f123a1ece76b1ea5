// A command is a table of options and a use case. Flags, help, the library's types and all validation come from the table.
import { isRecord, own, unique } from '../base/collections.js';
import { refuse, type Notify } from '../base/diagnostics.js';
import { suggestion } from '../base/spelling.js';
import type { Outcome } from './frontends/streams.js';
import { aboutCommands } from './messages.js';
import type { Readers } from './readers.js';

/**
 * An option's type. A caller in code passes a `Given`, and the command gets a `Value`. Its methods return
 * undefined to refuse.
 */
export interface OptionType<Given, Value = Given> {
  /** Completes the sentence "It must be …". */
  readonly expected: string;
  /** Replaces `expected` on the command line, where a flag is written differently. */
  readonly written?: string;
  /** These values are suggested when the user mistypes one. */
  readonly choices?: readonly string[];
  /** The option names logs or git, whose readers are slow to load. */
  readonly needsReaders?: boolean;
  /** A caller in JavaScript may give anything, whatever the type says. */
  accept(given: Given, name: string): Value | undefined;
  /** `earlier` is what the same flag held before, where it is repeated. */
  parse(text: string, earlier: Value | undefined): Value | undefined;
}

/** The help lists the usual options first, and then those under these headings, in this order. */
export const HEADINGS = ['Gates', 'Settling ideas', 'Tuning'] as const;

interface OptionRules {
  readonly heading?: (typeof HEADINGS)[number];
  /** The option is valid only beside one of `needs`, and beside none of `conflicts`. */
  readonly needs?: readonly string[];
  readonly conflicts?: readonly string[];
  readonly short?: string;
  /** On the command line, the option is all the words after --. */
  readonly followsDashes?: boolean;
  /** On the command line, this environment variable gives the option's default. */
  readonly env?: string;
  /** With this help text, the option also gets a --no- flag that makes it false. */
  readonly negation?: string;
}

export interface Option<Given = unknown, Value = unknown> extends OptionRules {
  /** The help shows this after the flag, as in <file>. It is empty for a switch, and null for an option with no flag. */
  readonly placeholder: string | null;
  readonly type: OptionType<Given, Value>;
  readonly help: string;
  readonly isRequired?: boolean;
}

export function option<Given, Value>(
  placeholder: string | null,
  type: OptionType<Given, Value>,
  help: string,
  rules: OptionRules = {},
): Option<Given, Value | undefined> {
  return { placeholder, type, help, ...rules };
}

export function requiredOption<Given, Value>(
  placeholder: string,
  type: OptionType<Given, Value>,
  help: string,
): Option<Given, Value> {
  return { placeholder, type, help, isRequired: true };
}

export type OptionTable = Readonly<Record<string, Option>>;

export const underHeading = <Table extends OptionTable>(
  heading: (typeof HEADINGS)[number],
  table: Table,
): Table =>
  Object.fromEntries(Object.entries(table).map(([key, one]) => [key, { ...one, heading }])) as Table;

/** A table's options as a caller of the library passes them. */
export type GivenOptions<Options> = {
  readonly [Key in keyof Options]?: Options[Key] extends Option<infer Given> ? Given : never;
};

/** A table's options after validation, as the command gets them. */
export type OptionValues<Options> = {
  readonly [Key in keyof Options]: Options[Key] extends Option<unknown, infer Value> ? Value : never;
};

/** A frontend is the command line or the library. A command gets from it all that differs between the two. */
export interface Frontend {
  readonly ownsProcess: boolean;
  /** Shows one line in place of the last, while something takes long. An empty one clears it. */
  readonly showStatus: (line: string) => void;
  /** Tells of a slow command: in the status line on a terminal, and elsewhere in a line of its own. */
  readonly showProgress: (line: string) => void;
  readonly notify: Notify;
  /** @internal The command line loads the readers only when an option that needs them was given. */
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
  /** Only the command line has these options, since they are about files, streams or exit codes. */
  readonly flags: Flags;
  /** Does the command's work, for either frontend. */
  start(values: OptionValues<Arguments & Options>, frontend: Frontend): Done;
  /** Turns that work into output and an exit code, for the command line. */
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

/** Checks a caller's options against the table. An option that is null counts as not given. */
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
    const { type } =
      own(table, key) ?? refuse(aboutCommands.unknown_option(name, suggestion(key, names), names));
    values[key] = type.accept(given[key], name) ?? refuse(aboutCommands.bad_option(name, type.expected));
  }
  return values as OptionValues<Options>;
}

/** `nameOf` spells an option as the user wrote it, with or without dashes. */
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
