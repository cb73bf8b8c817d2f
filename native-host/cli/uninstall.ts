import { existsSync } from 'node:fs';
import { chosenRegistration, existingRegistrations, unregister } from '../install/registration';
import { mirrorFolderOf, readConfigFile } from '../system/config-file';
import { defineCommand } from './command';

export const uninstall = defineCommand({
  usage: '[--browser NAME] [--user-data-dir DIR]',
  summary: "Remove the host's registration, and never the research",
  details: `  --browser NAME       Only that browser's. By default, every registration
  --user-data-dir DIR  Only that profile folder's`,
  options: { browser: { type: 'string' }, 'user-data-dir': { type: 'string' } },
  run(options) {
    const chosen = chosenRegistration(options);
    const places = chosen ? [chosen].filter(({ manifest }) => existsSync(manifest)) : existingRegistrations();
    for (const place of places) {
      unregister(place);
      console.log(`Removed the registration for ${place.label}.`);
    }
    if (places.length === 0) console.log('The host was not registered.');
    console.log(`Your research stays in the browser, and its copy in ${mirrorFolderOf(readConfigFile())}`);
  },
});
