// What can be said about the syntax of a file.
import { errors, notes, warnings } from '../base/diagnostics.js';
import { choices, quote, series, type Sentences } from '../base/words.js';

export const transcriptFaults = {
  tooLong: (lines: number) => `it is over the limit of ${lines} lines`,
  damaged: (line: number) => `line ${line} is no whole event`,
} satisfies Sentences;

export const WRAPPERS = {
  'front matter': 'front matter',
  fence: 'a code fence',
  prose: 'other text',
  bare: 'other text',
};

export const aboutSyntax = {
  ...notes({
    data_as_text: () => 'Read text that holds a list or a map as that list or map.',
    number_as_text: (text: string, value: number) => `Read ${quote(text)} as the number ${value}.`,
    unwrapped: (what: string, from: string) => `Read the ${what} from inside ${from}.`,
    json_comment: () => 'JSON has no comments. They were skipped.',
    json_comma: () => 'Read past a comma too many or too few.',
    json_quotes: () =>
      'JSON needs double quotes around keys and text, and \\" within it. Read as if it had them.',
    json_literal: (word: string) => `${word} is not JSON, which has true, false, null and finite numbers.`,
    json_newline: () => 'Kept a raw line break or tab inside text. JSON writes them as \\n and \\t.',
    stray_backslash: () => 'Kept backslashes that are no escapes as text. Write each one as \\\\.',
    repeated_key: (key: string) => `The key ${quote(key)} is given twice, with the same value.`,
    unquoted_text: (key: string) => `Read the whole value of ${quote(key)} as text. Put it in quotes.`,
    odd_spaces: () => 'Read the tabs or no-break spaces that lay out this file as spaces.',
    key_spelling: (written: string, key: string) => `Read the key ${quote(written)} as ${quote(key)}.`,
  }),
  ...warnings({
    too_deep: (levels: number) => `This is nested deeper than the limit of ${levels} levels.`,
    too_many_aliases: (values: number) =>
      `The YAML aliases expand past the limit of ${values} values or 8 MiB of text.`,
    too_many_tokens: (tokens: number) => `This YAML is over the limit of ${tokens} tokens.`,
    too_many_lines: (lines: number) => `This is over the limit of ${lines} lines.`,
    too_many_values: (values: number) => `This holds more than the limit of ${values} values.`,
    more_warnings: (shown: number) => `This file has more faults than the ${shown} above.`,
    too_many_pieces: (pieces: number) =>
      `This text holds more than ${pieces} pieces of JSON or YAML. Write the answer alone.`,
    binary_file: () => 'This is a binary file. If it is meant to be text, save it as UTF-8.',
    empty_file: (what: string) => `This file is empty. Write the ${what} into it as JSON or YAML.`,
    no_document: (what: string, needs: string, start: string) =>
      `Found no ${what} here: it needs ${needs}, in JSON or YAML. The file begins ${quote(start)}.`,
    two_documents: (what: string, lines: readonly number[]) =>
      `This file holds more than one ${what}, at lines ${series(lines.map(String))}, and they differ. Keep one.`,
    stray_candidate: () =>
      'This candidate stands outside the pool, and is left out. Move it into "candidates".',
    echoed_plan: () =>
      'This reads as a copy of the plan, which never counts as what was built. Write a report with "status" and "labels".',
    agent_failed: (why: string) => `The agent's run failed with ${quote(why || 'no reason given', 200)}.`,
    run_unfinished: (why: string) =>
      `The agent's run has no end mark, so nothing in it is known to be the answer${why && `: ${quote(why, 200)}`}.`,
    run_cut_off: (why: string) =>
      `The agent's answer was cut off, with ${quote(why, 200)}. Its last part is set aside.`,
    json_syntax: (expected: string, found: string) =>
      `Invalid JSON: expected ${expected}, found ${quote(found, 20)}.`,
    yaml_syntax: (detail: string) => `Invalid YAML: ${detail}.`,
    interrupted_yaml: () =>
      'Other text parts this line from the YAML above it. Remove that text, or make it a comment.',
    merge_conflict: () => 'A merge conflict is left here. Keep one side, and remove its markers.',
    outside_document: () =>
      'From here on, a part of the file stands outside its document, and would be lost. Make the file one YAML or JSON document.',
    cut_off: () =>
      'The text is cut off here. Nothing is completed by guessing, so write the file again in full.',
    duplicate_key: (key: string, firstLine: number, line: number) =>
      `The key ${quote(key)} has different values at lines ${firstLine} and ${line}, so neither is used. Keep one.`,
    unknown_tag: (tag: string) =>
      `The YAML tag ${quote(tag)} is not evaluated, and its value is kept as text. Write a plain value.`,
    text_cut_at_hash: (key: string, lost: string) =>
      `YAML ends the value of ${quote(key)} at " #", so ${quote(lost)} is lost. Put the value in quotes.`,
  }),
  ...errors({
    unknown_key: (key: string, meant: string | null, keys: readonly string[]) =>
      `Unknown key ${quote(key)}.${choices(meant, keys)}`,
    missing_key: (key: string, hint: string) => `The key ${quote(key)} is missing. ${hint}`.trim(),
    bad_value: (path: string, expected: string, hint: string) =>
      `${path} must be ${expected}. ${hint}`.trim(),
    bad_choice: (value: string, meant: string | null, all: readonly string[]) =>
      `${quote(value)} is not allowed here.${choices(meant, all)}`,
    wrong_document: (found: string, wanted: readonly string[]) =>
      `This is ${found}, and the command needs ${series(wanted, 5, 'or')}.`,
  }),
};
