import { rmSync } from 'node:fs';
import { unlessInterrupted } from './signals.js';

/** Whatever ends the work, even Ctrl-C, no file is left at the path once `claim` has been called. */
export function withTemporary<T>(path: string, work: (claim: () => void) => Promise<T>): Promise<T> {
  let isOurs = false;
  const remove = (): void => {
    if (isOurs) rmSync(path, { force: true });
    isOurs = false;
  };
  return unlessInterrupted(() => work(() => (isOurs = true)).finally(remove), remove);
}
