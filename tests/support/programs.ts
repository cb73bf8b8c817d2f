import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const BROWSERS = ['chromium', 'chromium-browser', 'microsoft-edge', 'brave-browser', 'google-chrome'];

export const browserPath =
  process.env.ARGUS_BROWSER ||
  BROWSERS.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

/** The address bar's own pages and the spare renderer cost a third of each start, and no test uses them. */
const UNUSED_FEATURES = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'SpareRendererForSitePerProcess',
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'MediaRouter',
  'PaintHolding',
];

/** Keeps a test browser from calling its maker. */
export const OFFLINE_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  `--disable-features=${UNUSED_FEATURES}`,
];
