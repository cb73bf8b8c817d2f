import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const BROWSERS = ['chromium', 'chromium-browser', 'microsoft-edge', 'brave-browser', 'google-chrome'];

export const browserPath =
  process.env.ARGUS_BROWSER ||
  BROWSERS.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

/** Keeps a test browser from calling its maker. */
export const OFFLINE_FLAGS = ['--disable-background-networking', '--disable-component-update', '--disable-quic'];
