import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Finding } from './diagnostics.js';
import { aboutFiles } from './messages.js';

/**
 * Bytes as text with plain line ends, or null where they are binary. They are UTF-8 unless a byte order mark
 * says otherwise.
 */
export function decode(bytes: Buffer): { text: string; finding: Finding | null } | null {
  const text = legacyHookDecode(bytes);
  if (text.includes('\0')) return null;
  const isDamaged = text.includes('\ufffd') && !isUtf8(bytes);
  return { text: text.replace(/\r\n?/g, '\n'), finding: isDamaged ? aboutFiles.bad_bytes() : null };
}

/** The same text in a form whose lines end in one byte. Only a byte order mark of UTF-16 begins this high. */
export const asUtf8 = (bytes: Buffer): Buffer =>
  bytes[0]! >= 0xfe ? Buffer.from(legacyHookDecode(bytes)) : bytes;
