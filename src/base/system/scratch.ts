// Programs get their input as a file, and their output is kept in files. Node's pipes are sockets, which some sandboxes do not let it close.
import { randomUUID } from 'node:crypto';
import { openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** An open file with no name, which is gone once it is closed, however the run ends. It is read from its start. */
export function scratchFile(content = ''): number {
  const path = join(tmpdir(), `cohort-${randomUUID()}`);
  const descriptor = openSync(path, 'wx+', 0o600);
  rmSync(path);
  const bytes = Buffer.from(content);
  for (let at = 0; at < bytes.length;) at += writeSync(descriptor, bytes, at, bytes.length - at, at);
  return descriptor;
}
