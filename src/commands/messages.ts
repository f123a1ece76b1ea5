// What can be said about a call and its outputs.
import { errors, notes, warnings } from '../base/diagnostics.js';
import { systemError } from '../base/messages.js';
import { didYouMean, quote, series } from '../base/words.js';

export const aboutCommands = {
  ...notes({
    progress: (line: string) => line,
    unsettled: (command: string) => `The ideas are not settled. To settle them, run: ${command}`,
  }),
  ...warnings({
    summary_not_written: (code: string) => `Could not append to GITHUB_STEP_SUMMARY: ${systemError(code)}.`,
  }),
  ...errors({
    output_is_input: () =>
      'This file is an input of the run, and will not be overwritten. Name another with -o.',
    output_is_ideas: () =>
      'This is an ideas file, which holds what was settled, and no output replaces it. Name another with -o.',
    no_such_output: (format: string) =>
      `This name asks for ${format}, which this command does not write. Name a .json or a .yaml file.`,
    two_outputs: (format: string) => `-o - and --format ${format} both want standard output. Drop one.`,
    already_exists: () =>
      'This already exists, and init overwrites nothing. Name a new folder, as in cohort init demo.',
    one_stdin: () => 'Standard input holds one file, so - may be given once.',
    unknown_option: (name: string, meant: string | null, names: readonly string[]) =>
      `There is no option ${quote(name)}.${didYouMean(meant) || ` The options are ${series(names, 30)}.`}`,
    format_not_offered: (format: string, what: string, formats: readonly string[]) =>
      `--format ${format} cannot show ${what}. Use ${series(formats, 9, 'or')}.`,
    cannot_print: (code: string) => `Cannot write to standard output: ${systemError(code)}.`,
    needs_option: (name: string, others: readonly string[]) => `${name} needs ${series(others, 9, 'or')}.`,
    conflicting_options: (name: string, other: string) => `${name} cannot be used with ${other}.`,
    bad_option: (name: string, expected: string) => `${name} must be ${expected}.`,
    internal: (version: string, node: string) =>
      `This is a bug in cohort ${version} on Node ${node}, not in your files. Please report it with the lines below.`,
  }),
};
