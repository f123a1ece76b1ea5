import { defineConfig } from 'vitest/config';

// No test is timed. The limit only keeps a hang from stalling CI.
export default defineConfig({
  test: {
    css: true,
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000 * Number(process.env.RUNS ?? 1),
    hookTimeout: 120_000,
  },
});
