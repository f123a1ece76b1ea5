// Puts real pipes between a command and the files of its output. A command that opens /dev/stdout would otherwise
// empty such a file, and cannot open the sockets that Node uses as pipes.
import { spawnSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorCodeOf } from './write.js';

export interface Pipes {
  /** The command writes to these descriptors, one for each file. */
  readonly inlets: readonly number[];
  /** Copies what is still in the pipes, and closes them. */
  readonly close: () => void;
}

export function pipesInto(files: readonly number[]): Pipes {
  if (process.platform === 'win32') return { inlets: files, close() {} };
  const folder = mkdtempSync(join(tmpdir(), 'cohort-'));
  try {
    const paths = files.map((_, at) => join(folder, String(at)));
    spawnSync('mkfifo', paths, { stdio: 'ignore' });
    const pipes = files.map((file, at) => pipeInto(file, paths[at]!));
    return { inlets: pipes.map(({ inlet }) => inlet), close: () => pipes.forEach(({ close }) => close()) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function pipeInto(file: number, path: string): { inlet: number; close: () => void } {
  const outlet = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const inlet = openSync(path, constants.O_WRONLY);
  const copy = (bytes: Buffer): void => writeFileSync(file, bytes);
  const reader = new Socket({ fd: outlet, readable: true, writable: false }).on('data', copy);
  return {
    inlet,
    close() {
      // We hold the inlet open, so a read of the empty pipe fails, and that ends the loop.
      const buffer = Buffer.alloc(1 << 16);
      for (let size = 0; !errorCodeOf(() => (size = readSync(outlet, buffer)));)
        copy(buffer.subarray(0, size));
      reader.destroy();
      closeSync(inlet);
    },
  };
}
