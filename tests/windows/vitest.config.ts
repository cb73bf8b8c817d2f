import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ['tests/windows/*.test.ts'],
    globalSetup: 'tests/windows/get-programs.ts',
    hookTimeout: 240_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
