import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['tests/unit/**/*.test.ts', 'tests/host/**/*.test.ts'],
    setupFiles: ['fake-indexeddb/auto', 'tests/support/web-locks.ts'],
    testTimeout: 120_000,
    // Real processes on a busy machine can stall.
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000 } },
  },
});
