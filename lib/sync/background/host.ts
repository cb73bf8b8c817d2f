import { browser } from 'wxt/browser';
import { answerScreens } from '@/lib/browser/listen';
import { onLibraryChange, seed } from '@/lib/capture/background/library';
import { Refusal } from '@/lib/text/refusal';
import { connectHost, type HostConnection } from './host-connection';
import { HOST_REQUESTS } from './host-requests';

/** After these, the alarm goes on trying, also once the worker has been stopped. */
const RETRY_DELAYS_MS = [250, 1000, 2000, 4000, 8000];
const ALARM = 'reconnect-host';

/** A host that ran this long did not fail at starting, so its end begins a new round of retries. */
const STEADY_MS = 5000;

let connection: HostConnection | undefined;
let failures = 0;
let retry: ReturnType<typeof setTimeout> | undefined;

function connect(): void {
  if (connection) return;
  clearTimeout(retry);
  const startedAt = Date.now();
  connection = connectHost({
    requests: HOST_REQUESTS,
    onConfig: seed,
    onClose() {
      connection = undefined;
      failures = Date.now() - startedAt > STEADY_MS ? 0 : failures + 1;
      const delay = RETRY_DELAYS_MS[failures];
      if (delay !== undefined) retry = setTimeout(connect, delay);
    },
  });
}

function running(): HostConnection {
  if (!connection) throw new Refusal('The helper program is not running. Try again once it is.');
  return connection;
}

export const hostLink = (): HostConnection['link'] => running().link;

/** Keeps a host running for as long as the browser does. */
export function keepHostRunning(): void {
  connect();
  void browser.alarms.create(ALARM, { periodInMinutes: 0.5 });
  browser.alarms.onAlarm.addListener(({ name }) => name === ALARM && connect());
  browser.runtime.onStartup.addListener(connect);
  answerScreens({
    reconnectHost: connect,
    usualSyncFolders: () => hostLink().call('usualSyncFolders', undefined),
    prepareSyncFolder: (typed) => hostLink().call('prepareSyncFolder', typed),
    removeComputer: (computerId) => running().driver.remove(computerId),
    joinSyncAgain: () => running().driver.joinAgain(),
    pairBoards: (request) => hostLink().call('pairBoards', request),
    listLibraries: () => hostLink().call('listLibraries', undefined),
    readLibrary: (request) => hostLink().call('readLibrary', request),
  });

  onLibraryChange(() => (connection ? connection.sync() : connect()));
  onLibraryChange(() => connection?.driver.libraryChanged());
  browser.windows.onFocusChanged.addListener((windowId) => {
    if (windowId !== browser.windows.WINDOW_ID_NONE) connection?.reportFocus();
  });
}
