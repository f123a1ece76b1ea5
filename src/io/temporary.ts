import { rmSync } from 'node:fs';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const held = new Set<string>();

function leave(signal: NodeJS.Signals): void {
  for (const path of held) rmSync(path, { force: true });
  for (const each of SIGNALS) process.off(each, leave);
  process.kill(process.pid, signal);
}

/** A signal that came while code was running is heard once the event loop has turned. */
export const heedSignals = (): Promise<void> =>
  new Promise((resolve) => setImmediate(() => setImmediate(resolve)));

/** Whatever ends the work, even Ctrl-C, no file is left at the path once `claim` has been called. */
export async function withTemporary<T>(path: string, work: (claim: () => void) => Promise<T>): Promise<T> {
  const isOutermost = !process.listeners('SIGINT').includes(leave);
  if (isOutermost) for (const signal of SIGNALS) process.on(signal, leave);
  try {
    return await work(() => held.add(path));
  } finally {
    if (held.delete(path)) rmSync(path, { force: true });
    await heedSignals();
    if (isOutermost) for (const signal of SIGNALS) process.off(signal, leave);
  }
}
