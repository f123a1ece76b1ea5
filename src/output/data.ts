// Results for programs to read.
import { stringify, type ScalarTag, type Tags } from 'yaml';
import { dataText, logText } from './escape.js';

export function json(document: object): string {
  return [...jsonPieces(document)].join('');
}

/** A longer list at the top level has one entry a line. Nobody reads it by eye, and indenting doubles its size. */
const LONG = 500;
const PIECE = 100;

/** In pieces, so that a large result is never in memory twice. */
export function* jsonPieces(document: object): Generator<string> {
  let before = '{\n';
  for (const [key, value] of Object.entries(document) as [string, unknown][]) {
    if (value === undefined) continue;
    if (Array.isArray(value) && value.length > LONG) {
      yield `${before}  ${dataText(JSON.stringify(key))}: [`;
      for (let at = 0; at < value.length; at += PIECE) {
        const lines = value.slice(at, at + PIECE).map((entry) => `\n    ${JSON.stringify(entry)}`);
        yield dataText(`${at === 0 ? '' : ','}${lines.join()}`);
      }
      yield '\n  ]';
    } else
      yield before + dataText(JSON.stringify({ [key]: value }, null, 2)).slice('{\n'.length, -'\n}'.length);
    before = ',\n';
  }
  yield '\n}\n';
}

/** A backslash is doubled, so that every escape can be undone. */
export const cellOf = (text: string): string => logText(text.replaceAll('\\', '\\\\'));

export const tabbed = (rows: readonly (readonly string[])[]): string =>
  rows.map((cells) => `${cells.join('\t').replace(/^(\s*)::/, '$1\\::')}\n`).join('');

/** A number that is to be written as it was spelled. */
export class Spelled {
  constructor(readonly spelling: string) {}
}

/** The `yaml` package lays the document out, and leaves the spelling of each scalar to us. */
const SCALARS: ScalarTag = {
  tag: 'tag:yaml.org,2002:str',
  default: true,
  identify: (value) => typeof value !== 'object' || value === null || value instanceof Spelled,
  resolve: (text) => text,
  stringify: ({ value }) => (value instanceof Spelled ? value.spelling : scalar(value)),
};

export function yaml(document: object): string {
  return dataText(
    stringify(document, {
      customTags: (tags) => [SCALARS, ...tags.filter(isCollection)],
      aliasDuplicateObjects: false,
    }),
  );
}

const isCollection = (tag: Tags[number]): boolean => typeof tag === 'object' && tag.collection !== undefined;

/**
 * Reads the same under YAML 1.1 and 1.2: only simple words go unquoted. The package's own spelling
 * has 1e-7, which is text in 1.1, and raw characters that 1.1 takes for line breaks.
 */
export function scalar(value: unknown): string {
  if (typeof value === 'number') return String(value).replace(/^(-?\d+)e/, '$1.0e');
  const isWord =
    typeof value === 'string' &&
    /^[a-z][\w/-]*$/i.test(value) &&
    !/^(y|n|yes|no|on|off|true|false|null|e[\d-]+)$/i.test(value);
  return isWord ? value : JSON.stringify(value);
}
