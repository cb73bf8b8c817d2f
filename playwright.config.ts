import { defineConfig } from '@playwright/test';
import { browserPath, OFFLINE_FLAGS } from './tests/support/programs';

// In a tab that the extension opens, Playwright can take the request of the PDF reader's frame for the tab's own. Every
// locator would then wait for a navigation that never ends. Locators retry across a real navigation without this check.
process.env.PLAYWRIGHT_SKIP_NAVIGATION_CHECK = '1';

export default defineConfig({
  timeout: 240_000,
  expect: { timeout: 15_000 },
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  use: { launchOptions: { executablePath: browserPath, args: OFFLINE_FLAGS } },
  projects: [
    // DOM-only modules, in a plain page with real layout.
    { name: 'page', testDir: 'tests/page' },
    // The built extension, with the installed host.
    { name: 'e2e', testDir: 'tests/e2e' },
  ],
});
