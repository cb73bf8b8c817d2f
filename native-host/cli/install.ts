import { existsSync } from 'node:fs';
import { Refusal } from '@/lib/text/refusal';
import { BROWSERS, type Browser, browserNamed, executableOf } from '../install/browsers';
import { copyIntoHome } from '../install/copies';
import { COMMAND_LAUNCHER } from '../install/launcher';
import { loadSteps } from '../install/load-steps';
import { browserRegistration, chosenRegistration, dataFolderOf, register } from '../install/registration';
import { defineCommand, say } from './command';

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
    const browsers = chosen ? [browserNamed(options.browser ?? 'chromium')] : browsersFound();
    const warning = copyIntoHome();
    if (warning) say(warning);
    for (const place of chosen ? [chosen] : browsers.map(browserRegistration)) {
      register(place, extensionId);
      console.log(`Registered the host for ${place.label}.`);
    }
    console.log(`For shortcuts and scripts, the command is ${COMMAND_LAUNCHER}`);
    for (const page of new Set(browsers.map(({ extensionsPage }) => extensionsPage))) {
      const alike = browsers.filter(({ extensionsPage }) => extensionsPage === page);
      const steps = loadSteps({ extensionsPage: page, isFirefox: alike[0]?.isFirefox });
      console.log(`\nTo add ARGUS to ${alike.map(({ label }) => label).join(' or ')}:\n${steps}`);
    }
    console.log('\nIf ARGUS is there already, choose its "Reload" on that page. Your research stays.');
  },
});
