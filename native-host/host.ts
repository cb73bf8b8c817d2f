// The native host. `start-host.ts` runs it for the browser, and it lives until its stdin ends. Only frames go to stdout.

import { watchFile } from 'node:fs';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import { SCHEMA_VERSION } from '@/lib/model/upgrades';
import { resolveConfig } from '@/lib/protocol/config';
import type { ConfigLayer } from '@/lib/protocol/config-schema';
import { EXTENSION_CALLS, HOST_CALLS, type HostStatus } from '@/lib/protocol/host-calls';
import type { RpcLink } from '@/lib/protocol/link';
import type { PadAction } from '@/lib/protocol/pad';
import { Refusal } from '@/lib/text/refusal';
import { version } from '@/package.json';
import { answerFiles } from './files/answer-files';
import { installedCommand } from './install/launcher';
import { GlobalKeys } from './keys/global-keys';
import { relayExportedKeys } from './mirror/exported-keys';
import { MirroredLibraries } from './mirror/libraries';
import { Mirror } from './mirror/mirror';
import { Presence } from './running/presence';
import { SocketServer } from './server/socket-server';
import { prepareFolder, readTypedFolder, usualSyncFolders } from './sync/choose-folder';
import { WatchedFolder } from './sync/watched-folder';
import { mirrorFolderOf, readConfigFile, rememberConfig, syncFolderOf } from './system/config-file';
import { linkStreams } from './system/framing';
import { HOME } from './system/home';
import { Problems } from './system/problems';

const CONFIG_POLL_MS = 500;
const LONGEST_CLOSE_MS = 20_000;
const LAST_WRITE_MS = 1000;

let configFile = readConfigFile();
/** What the settings page has set. Nothing starts until the extension has said. */
let settings: ConfigLayer | undefined;
let lastStatus: HostStatus | undefined;
let isOtherVersion = false;
let closing = false;
let stopRelaying: (() => void) | undefined;

const extension: RpcLink<typeof EXTENSION_CALLS> = linkStreams(process.stdin, process.stdout, {
  local: HOST_CALLS,
  remote: EXTENSION_CALLS,
  handlers: {
    hello({ linkVersion }) {
      isOtherVersion = linkVersion !== SCHEMA_VERSION;
      return { linkVersion: SCHEMA_VERSION, version };
    },
    async configure(layer) {
      settings = layer;
      await presence.announce();
      await applyConfig();
      lastStatus = status();
      return lastStatus;
    },
    open({ libraryId }) {
      // Rows of another version would be written as this one's, and lose what the two do not share.
      if (isOtherVersion) throw new Refusal('The host and the extension are of different versions. Update both');
      stopRelaying?.();
      stopRelaying = relayExportedKeys(libraryId, (keys) => extension.call('keysExported', keys));
      return mirror.open(libraryId);
    },
    append: (batch) => mirror.append(batch),
    focused: () => presence.update({ focusedAt: Date.now() }),
    pairBoards: (request) => server.pair(request),
    listLibraries: () => mirrored.describe(mirror.libraryId),
    async readLibrary({ libraryId, offset }) {
      if (offset === 0) await mirror.noteRestoreFrom(libraryId);
      return mirrored.readPage(libraryId, offset);
    },
    usualSyncFolders,
    prepareSyncFolder: (typed) => prepareFolder(synced.placeAt(readTypedFolder(typed))),
    async listSyncFiles({ folder, create }) {
      if (create) await synced.at(folder).place.create();
      return synced.at(folder).list();
    },
    readSyncFile: ({ folder, file }) => synced.at(folder).read(file),
    writeSyncFile: ({ folder, file, text }) => synced.at(folder).write(file, text),
    deleteSyncFiles: ({ folder, files }) => synced.at(folder).delete(files),
    dissolveComputer: ({ folder, computerId, heirId }) => synced.at(folder).dissolve(computerId, heirId),
    listFiles: (request) => files.listFiles(request),
    readFilePart: (request) => files.readFilePart(request),
    writeFilePart: (request) => files.writeFilePart(request),
    deleteFiles: (request) => files.deleteFiles(request),
  },
});

const problems = new Problems(reportStatus);
const presence = new Presence(
  {
    press: (press) => extension.call('press', press),
    checkLibrary: (request) => extension.call('checkLibrary', request),
    propose: (proposed) => extension.call('propose', proposed),
    status,
  },
  problems,
);
const mirror = new Mirror(mirrorFolderOf(configFile), presence, problems);
const mirrored = new MirroredLibraries(mirror.folder);
const synced = new WatchedFolder(mirror.folder, () => extension.call('syncFolderChanged', undefined).catch(() => {}));
const server = new SocketServer(extension, mirror, presence, problems);
const files = answerFiles(mirror, synced, problems);
const keys = new GlobalKeys({ press: relayKey, change: reportStatus }, problems);

function status(): HostStatus {
  return {
    config: configFile.layer,
    mirrorFolder: mirror.folder,
    syncFolder: synced.path,
    hostName: hostname().replace(/\.local$/, ''),
    command: installedCommand(),
    port: server.port,
    globalKeys: keys.working,
    problems: [...configFile.problems, ...problems.list()],
  };
}

function reportStatus(): void {
  if (closing || !lastStatus || isDeepStrictEqual(lastStatus, status())) return;
  lastStatus = status();
  extension.call('status', lastStatus).catch(console.error);
}

async function applyConfig(): Promise<void> {
  if (!settings || closing) return;
  rememberConfig(configFile, settings);
  const config = resolveConfig(configFile.layer, settings);
  keys.configure(config);
  synced.follow(syncFolderOf(config));
  await server.configure(config);
}

/** Two keys reach the extension in their order, however long it takes to learn whose they are. */
const inTurn = pLimit(1);

function relayKey(action: PadAction, pressedAt: number): void {
  inTurn(async () => {
    if (!(await presence.wasFocusedLast())) return;
    extension.call('press', { action, trigger: 'host-key', pressedAt }).catch(console.error);
  }).catch(console.error);
}

async function close(): Promise<void> {
  if (closing) return;
  closing = true;
  setTimeout(() => process.exit(1), LONGEST_CLOSE_MS);
  presence.update({ closing: true });
  keys.stop();
  synced.follow(null);
  await server.close();
  await mirror.close();
  await presence.withdraw();
  // Node's exit waits for every call on a file, and one on a hung drive never ends.
  if (synced.isBusy) await sleep(LAST_WRITE_MS);
  if (synced.isBusy) process.kill(process.pid, 'SIGKILL');
  process.exit();
}

watchFile(HOME.config, { interval: CONFIG_POLL_MS }, async () => {
  configFile = readConfigFile();
  // The extension starts a new host, which fills the new folder as it would catch up any other.
  if (mirrorFolderOf(configFile) !== mirror.folder) return close();
  await applyConfig();
  reportStatus();
});

mirror.on('readable', close);
mirror.on('outdated', () => extension.call('reopen', undefined).catch(console.error));
process.stdin.on('end', close).on('error', close);
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, close);
