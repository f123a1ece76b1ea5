// Preloaded into a run, to report its peak resident memory in KiB, the solver's thread included.
if (require('node:worker_threads').isMainThread) {
  process.on('exit', () =>
    require('node:fs').writeFileSync('peak-memory', String(process.resourceUsage().maxRSS)),
  );
}
