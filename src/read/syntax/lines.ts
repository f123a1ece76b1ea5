import { decode } from './decode.js';

/** The same text in a form whose lines end in one byte. Only UTF-16 needs decoding for that. */
export function asUtf8(bytes: Buffer): Buffer {
  const decoded = bytes.subarray(0, 4).includes(0) ? decode(bytes, true) : null;
  return decoded ? Buffer.from(decoded.text) : bytes;
}

/** One line at a time, without its ending, so that a large file is never in the heap. A longer line than `most` is cut. */
export function* linesOf(bytes: Buffer, most = Infinity): Generator<string> {
  for (let start = 0, end; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(10, start);
    if (end < 0) end = bytes.length;
    const line = bytes.toString('utf8', start, Math.min(bytes[end - 1] === 13 ? end - 1 : end, start + most));
    yield start === 0 ? line.replace(/^\ufeff/, '') : line;
  }
}
