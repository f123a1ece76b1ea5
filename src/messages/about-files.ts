// What can be said about a file before its content is understood.
import { quote, series, type Sentences } from './words.js';

const UNREADABLE: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'a part of the path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ELOOP: 'it is a loop of links',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would pass the limit on file size',
  EROFS: 'the file system is read-only',
  link: 'it is a link to nothing',
  special: 'it is a pipe, socket or device, not a regular file',
};

export const systemError = (code: string): string => UNREADABLE[code] ?? `the system says ${code}`;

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

export const notes = {
  unwrapped: (what: string, from: string) => `Read the ${what} from inside ${from}.`,
  legacy_encoding: () => 'This file is not UTF-8, and was read as Windows-1252. Save it as UTF-8.',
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
} satisfies Sentences;

export const warnings = {
  cannot_read: (code: string) => `Cannot read this: ${systemError(code)}.`,
  too_large: (mebibytes: number) => `This file is over the limit of ${mebibytes} MiB.`,
  too_deep: (levels: number) => `This is nested deeper than the limit of ${levels} levels.`,
  too_many_aliases: (values: number) =>
    `The YAML aliases expand past the limit of ${values} values or 8 MiB of text.`,
  too_many_tokens: (tokens: number) => `This YAML is over the limit of ${tokens} tokens.`,
  too_many_lines: (lines: number) => `This is over the limit of ${lines} lines.`,
  too_many_values: (values: number) => `This holds more than the limit of ${values} values.`,
  more_warnings: (shown: number) => `This file has more faults than the ${shown} above.`,
  too_many_pieces: (pieces: number) =>
    `This text holds more than ${pieces} pieces of JSON or YAML. Write the answer alone.`,
  binary_file: () => 'This is a binary file, not text.',
  bad_bytes: () => 'Some bytes are not UTF-8, and were replaced with U+FFFD.',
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
  cut_off: () =>
    'The text is cut off here. Nothing is completed by guessing, so write the file again in full.',
  duplicate_key: (key: string, firstLine: number, line: number) =>
    `The key ${quote(key)} has different values at lines ${firstLine} and ${line}, so neither is used. Keep one.`,
  unknown_tag: (tag: string) =>
    `The YAML tag ${quote(tag)} is not evaluated, and its value is kept as text. Write a plain value.`,
  text_cut_at_hash: (key: string, lost: string) =>
    `YAML ends the value of ${quote(key)} at " #", so ${quote(lost)} is lost. Put the value in quotes.`,
} satisfies Sentences;
