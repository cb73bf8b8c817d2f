import { defineConfig } from '@playwright/test';

/** Apart from the main configuration, so that `npm test` can never spend a key. A local model can take minutes. */
export default defineConfig({ timeout: 1_200_000, expect: { timeout: 300_000 }, workers: 1, reporter: 'list' });
