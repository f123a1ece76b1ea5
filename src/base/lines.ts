import { asUtf8 } from './decode.js';
import { MAX_EVENT_BYTES } from './limits.js';

/** Goes through a large file a line at a time, so that it is never in the heap. Lines come without their ending. */
export interface LineReader {
  /** null past the end. */
  readonly current: string | null;
  readonly next: string | null;
  /** Of the current line: from 1, and in bytes. */
  readonly number: number;
  readonly offset: number;
  advance(): void;
  /** The bytes from an offset up to the current line. */
  since(offset: number): Buffer;
}

/** A line is cut to the length that one event of a transcript may have. */
export function lineReader(bytes: Buffer, clean = (line: string): string => line): LineReader {
  let [nextOffset, after] = [0, bytes.toString('utf8', 0, 3) === '\ufeff' ? 3 : 0];
  const read = (): string | null => {
    nextOffset = after;
    if (nextOffset >= bytes.length) return null;
    const found = bytes.indexOf(10, nextOffset);
    const end = found < 0 ? bytes.length : found;
    after = end + 1;
    return clean(
      bytes.toString(
        'utf8',
        nextOffset,
        Math.min(bytes[end - 1] === 13 ? end - 1 : end, nextOffset + MAX_EVENT_BYTES),
      ),
    );
  };
  const reader = {
    current: null as string | null,
    next: read(),
    number: 0,
    offset: 0,
    advance(): void {
      [reader.current, reader.offset] = [reader.next, nextOffset];
      reader.next = read();
      reader.number++;
    },
    since: (offset: number): Buffer => bytes.subarray(offset, reader.offset),
  };
  reader.advance();
  return reader;
}

export function* linesOf(bytes: Buffer): Generator<string> {
  for (const lines = lineReader(bytes); lines.current !== null; lines.advance()) yield lines.current;
}

/** Asked before line ends are made plain, since millions of them would fill the heap. */
export function hasMoreLines(text: Buffer | string, limit: number): boolean {
  const isOver = (lineEnd: string): boolean => {
    let lines = 1;
    for (let at = text.indexOf(lineEnd); at >= 0 && lines <= limit; at = text.indexOf(lineEnd, at + 1))
      lines++;
    return lines > limit;
  };
  return text.length > limit && ['\n', '\r'].some(isOver);
}

/** A quick look, before any parse. A log's text may name a path such as cohort/audit, so the key is sought too. */
export function mentionsResult(bytes: Buffer): boolean {
  const text = asUtf8(bytes);
  const isFormatAt = (at: number): boolean =>
    /(^|[\s{,"'])format["']?: *["']?cohort\/[a-z]/.test(
      text.toString('latin1', Math.max(0, at - 16), at + 8),
    );
  for (let at = text.indexOf('cohort/'); at >= 0; at = text.indexOf('cohort/', at + 1))
    if (isFormatAt(at)) return true;
  return false;
}
