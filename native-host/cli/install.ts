import { existsSync } from 'node:fs';
import { Refusal } from '@/lib/text/refusal';
import { BROWSERS, type Browser, executableOf } from '../install/browsers';
import { copyIntoHome } from '../install/copies';
import { COMMAND_LAUNCHER } from '../install/launcher';
import { browserRegistration, chosenRegistration, dataFolderOf, register } from '../install/registration';
import { HOME } from '../system/home';
import { defineCommand } from './command';

export const LOAD_UNPACKED = `open chrome://extensions, turn on Developer mode, choose "Load unpacked" and pick ${HOME.extension}`;

const LOAD_IN_FIREFOX = `open about:debugging, choose "This Firefox", then "Load Temporary Add-on", and pick manifest.json in ${HOME.firefoxExtension}`;

/** With none found, all of them: a browser may live in an unusual place, or be installed next. */
function browsersFound(): Browser[] {
  const all: Browser[] = Object.values(BROWSERS);
  const found = all.filter((browser) => executableOf(browser) || existsSync(dataFolderOf(browser)));
  return found.length > 0 ? found : all;
}

export const install = defineCommand({
  usage: '[--browser NAME] [--user-data-dir DIR] [--extension-id ID]',
  summary: 'Copy ARGUS to ARGUS_HOME and register the host with your browsers',
  details: `  --browser NAME       ${Object.keys(BROWSERS).join(', ')}. By default, each one that is installed
  --user-data-dir DIR  Register for that profile folder only
  --extension-id ID    Also admit the extension with this id, such as one from a store`,
  options: { browser: { type: 'string' }, 'user-data-dir': { type: 'string' }, 'extension-id': { type: 'string' } },
  run({ 'extension-id': extensionId, ...options }) {
    if (extensionId !== undefined && !/^[a-p]{32}$/.test(extensionId)) {
      throw new Refusal(`"${extensionId}" is not an extension id, which is 32 letters from a to p`);
    }
    const chosen = chosenRegistration(options);
    const places = chosen ? [chosen] : browsersFound().map(browserRegistration);
    copyIntoHome();
    for (const place of places) {
      register(place, extensionId);
      console.log(`Registered the host for ${place.label}.`);
    }
    if (places.some(({ isFirefox }) => !isFirefox)) console.log(`To load the extension, ${LOAD_UNPACKED}`);
    if (places.some(({ isFirefox }) => isFirefox)) console.log(`In Firefox, ${LOAD_IN_FIREFOX}`);
    console.log(`For shortcuts and scripts, the command is ${COMMAND_LAUNCHER}`);
  },
});
