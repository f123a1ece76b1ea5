import { createHash } from 'node:crypto';
import { closeSync, lstatSync, openSync, readSync } from 'node:fs';

/** git calls a file binary where it has a NUL among this many first bytes. */
const SNIFFED = 8000;

/** A regular file as git would count it: its object id, and its lines, of which a binary file has one. */
export function blobOf(path: string, hash: string): { id: string; lines: number } | null {
  let descriptor: number | undefined;
  try {
    const stats = lstatSync(path);
    if (!stats.isFile()) return null;
    descriptor = openSync(path, 'r');
    const digest = createHash(hash).update(`blob ${stats.size}\0`);
    const buffer = Buffer.allocUnsafe(1 << 16);
    let [breaks, last, binary] = [0, 10, undefined as boolean | undefined];
    for (let size = readSync(descriptor, buffer); size > 0; size = readSync(descriptor, buffer)) {
      const chunk = buffer.subarray(0, size);
      digest.update(chunk);
      binary ??= chunk.subarray(0, SNIFFED).includes(0);
      for (let at = binary ? -1 : chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) breaks++;
      last = chunk[size - 1]!;
    }
    return { id: digest.digest('hex'), lines: binary ? 1 : breaks + Number(last !== 10) };
  } catch {
    return null;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
