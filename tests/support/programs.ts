import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const BROWSERS = ['chromium', 'chromium-browser', 'microsoft-edge', 'brave-browser', 'google-chrome'];

const find = (names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

export const browserPath = process.env.ARGUS_BROWSER || find(BROWSERS);
export const firefoxPath = find(['firefox-esr', 'firefox']);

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
  // A look-up that a test has not routed to its stand-in must go nowhere.
  '--host-resolver-rules=MAP api.crossref.org ~NOTFOUND, MAP doi.org ~NOTFOUND',
  `--disable-features=${UNUSED_FEATURES}`,
];
