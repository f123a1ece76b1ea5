const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const cleanUps = new Set<() => void>();

function leave(signal: NodeJS.Signals): void {
  for (const cleanUp of cleanUps) cleanUp();
  for (const each of SIGNALS) process.off(each, leave);
  process.kill(process.pid, signal);
}

/** A signal that came while code was running is heard once the event loop has turned. */
export const heedSignals = (): Promise<void> =>
  new Promise((resolve) => setImmediate(() => setImmediate(resolve)));

/** Where Ctrl-C or a kill ends the work, `cleanUp` runs first. */
export async function unlessInterrupted<T>(work: () => Promise<T>, cleanUp: () => void): Promise<T> {
  if (cleanUps.size === 0) for (const signal of SIGNALS) process.on(signal, leave);
  cleanUps.add(cleanUp);
  try {
    return await work();
  } finally {
    await heedSignals();
    cleanUps.delete(cleanUp);
    if (cleanUps.size === 0) for (const signal of SIGNALS) process.off(signal, leave);
  }
}
