import { createHash } from 'node:crypto';
import { closeSync, lstatSync, openSync, readSync } from 'node:fs';

/** git calls a file binary where it has a NUL among this many first bytes. */
const SNIFFED = 8000;

/** The object id that git would give a binary file, or the path of anything else that has no lines. null for text. */
export function binaryId(path: string, hash: string): string | null {
  let descriptor: number | undefined;
  try {
    const stats = lstatSync(path);
    if (!stats.isFile()) return path;
    descriptor = openSync(path, 'r');
    const buffer = Buffer.allocUnsafe(1 << 16);
    let size = readSync(descriptor, buffer);
    if (!buffer.subarray(0, Math.min(size, SNIFFED)).includes(0)) return null;
    const digest = createHash(hash).update(`blob ${stats.size}\0`);
    for (; size > 0; size = readSync(descriptor, buffer)) digest.update(buffer.subarray(0, size));
    return digest.digest('hex');
  } catch {
    // Reading it as text will say what is wrong.
    return null;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
