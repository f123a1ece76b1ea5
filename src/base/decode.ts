import { isUtf8 } from 'node:buffer';
import type { Finding } from './diagnostics.js';
import { aboutFiles } from './messages.js';

/** Bytes as text with plain line ends, or null where they are binary. In a diff, a lone CR ends no line. */
export function decode(bytes: Buffer, keepLoneCr = false): { text: string; finding: Finding | null } | null {
  const [text, found] = characters(bytes);
  if (text.includes('\0')) return null;
  const plain = text.startsWith('\ufeff') ? text.slice(1) : text;
  return {
    text: plain.includes('\r') ? plain.replace(keepLoneCr ? /\r\n/g : /\r\n?/g, '\n') : plain,
    finding: found,
  };
}

function characters(bytes: Buffer): [string, Finding | null] {
  // Streaming holds back a character that the end of the file cuts in two.
  const as = (encoding: string): string => new TextDecoder(encoding).decode(bytes, { stream: true });
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && bytes[3] === 0))
    return [as('utf-16le'), null];
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && bytes[2] === 0))
    return [as('utf-16be'), null];
  if (isUtf8(bytes)) return [bytes.toString(), null];

  const text = as('utf-8');
  if (!text.includes('\ufffd')) return [text, null];
  const partlyUtf8 = /[\u0080-\ufffc]/.test(text);
  return partlyUtf8 ? [text, aboutFiles.bad_bytes()] : [as('windows-1252'), aboutFiles.legacy_encoding()];
}
