import { HOME } from '../system/home';
import type { Browser } from './browsers';

/** The folder is a hidden one on each system, so it cannot be found by clicking. */
const PASTE: Partial<Record<NodeJS.Platform, string>> = {
  win32: 'paste this into the box "Folder"',
  darwin: 'press Command+Shift+G, paste this',
};

/** The clicks that put the installed extension into a browser. No browser lets a command do that for good. */
export function loadSteps({ isFirefox, extensionsPage }: Pick<Browser, 'isFirefox' | 'extensionsPage'>): string {
  const paste = PASTE[process.platform] ?? 'press Ctrl+L, paste this';
  const [second, third, folder] = isFirefox
    ? ['Choose "This Firefox".', 'Choose "Load Temporary Add-on", and pick manifest.json in', HOME.firefoxExtension]
    : ['Switch on "Developer mode".', `Choose "Load unpacked", ${paste}, and confirm`, HOME.extension];
  return `  1. Type ${extensionsPage} into its address bar, and press Enter.\n  2. ${second}\n  3. ${third}:\n     ${folder}`;
}
