import { existsSync } from 'node:fs';
import { resolveConfig } from '@/lib/protocol/config';
import { messageOf, Refusal } from '@/lib/text/refusal';
import { checkBrowsers, checkFolder, checkKeys, checkPort } from '../doctor/check-computer';
import { checkMirroredLibrary, checkOpenLibrary } from '../doctor/check-library';
import { checkRegistration } from '../doctor/check-registration';
import { checkSyncFolder } from '../doctor/check-sync';
import type { Diagnosis } from '../doctor/diagnosis';
import { chosenRegistration, existingRegistrations, type Registration } from '../install/registration';
import { askHost } from '../running/control';
import { type HostRecord, hostRecords, stillRunning } from '../running/running-hosts';
import { lastSettings, mirrorFolderOf, readConfigFile, syncFolderOf } from '../system/config-file';
import { HOME } from '../system/home';
import { defineCommand } from './command';

async function checkRunningHost(record: HostRecord): Promise<Diagnosis[]> {
  const host = `The host with process id ${record.pid}`;
  try {
    const status = await askHost(record, (link) => link.call('status', undefined));
    if (!status) return [];
    const port = status.port === null ? '' : `, and serves ws://localhost:${status.port}`;
    return [
      { message: `${host} is running${status.globalKeys ? ' with global keys' : ''}${port}` },
      ...status.problems,
      ...(status.syncFolder === null ? [] : [await checkSyncFolder(status.syncFolder, status.mirrorFolder, true)]),
    ];
  } catch (error) {
    return [{ message: `${host} does not answer: ${messageOf(error)}.`, remedy: 'Restart the browser.' }];
  }
}

async function* examine(registrations: Registration[], repair: boolean): AsyncGenerator<Diagnosis> {
  yield* checkBrowsers();
  if (registrations.length === 0) {
    yield { message: 'The host is not registered with any browser.', remedy: 'Run "argus install", or "argus start".' };
  }
  for (const registration of registrations) yield checkRegistration(registration);
  const configFile = readConfigFile();
  yield* configFile.problems.length > 0 ? configFile.problems : [{ message: 'The configuration is valid.' }];
  yield checkFolder(mirrorFolderOf(configFile));

  // A running host holds the port and the keys, so it is asked about them.
  const running = await stillRunning(hostRecords().filter(({ closing }) => !closing));
  for (const record of running) {
    yield* await checkRunningHost(record);
    yield* await checkOpenLibrary(record, repair);
  }
  if (running.length > 0) return;
  yield { message: 'No host is running now. The browser starts one when ARGUS loads.' };
  const config = resolveConfig(configFile.layer, lastSettings());
  yield checkPort(config.websocket_port);
  const syncFolder = syncFolderOf(config);
  if (syncFolder !== null) yield checkSyncFolder(syncFolder, mirrorFolderOf(configFile), false);
  if (!config.global_keys) yield { message: 'Global keys are switched off.' };
  else if (existsSync(HOME.host)) yield checkKeys();
  yield* await checkMirroredLibrary(mirrorFolderOf(configFile));
  if (repair) yield { message: 'Only a running browser can repair a library.', remedy: 'Open it, and run this again.' };
}

export const doctor = defineCommand({
  usage: '[--browser NAME] [--user-data-dir DIR] [--repair]',
  summary: 'Launch the registered host, check the library, and report each problem with its remedy',
  details: `  --browser NAME       Only that browser's registration. By default, every one
  --user-data-dir DIR  Only that profile folder's
  --repair             Have the browser mend what breaks the library's rules. It deletes nothing`,
  options: { browser: { type: 'string' }, 'user-data-dir': { type: 'string' }, repair: { type: 'boolean' } },
  async run(options) {
    const chosen = chosenRegistration(options);
    const shown = new Set<string>();
    let problems = 0;
    for await (const { message, remedy, minor } of examine(
      chosen ? [chosen] : existingRegistrations(),
      !!options.repair,
    )) {
      if (shown.has(message)) continue;
      shown.add(message);
      const verdict = remedy ? (minor ? 'note' : 'PROBLEM') : 'ok';
      if (verdict === 'PROBLEM') problems += 1;
      console.log(verdict.padEnd(9) + message);
      if (remedy) console.log(' '.repeat(9) + remedy);
    }
    if (problems > 0) throw new Refusal(problems === 1 ? 'Found 1 problem' : `Found ${problems} problems`);
  },
});
