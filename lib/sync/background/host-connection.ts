import { browser } from 'wxt/browser';
import { chosenConfig, fileConfig } from '@/lib/browser/settings';
import { browserHasFocus } from '@/lib/browser/tabs';
import { SCHEMA_VERSION } from '@/lib/model/upgrades';
import { EXTENSION_CALLS, HOST_CALLS, type HostStatus } from '@/lib/protocol/host-calls';
import { createLink, type Handlers } from '@/lib/protocol/link';
import { ensureIdentity } from '@/lib/store/identity';
import { messageOf } from '@/lib/text/refusal';
import { type HostState, hostState } from '../browser/host-state';
import { startHost } from './host-port';
import { createMirrorFeed, type HostLink } from './mirror-feed';
import { moveFiles } from './moving-files';
import { SyncDriver } from './sync';

export interface HostConnection {
  link: HostLink;
  driver: SyncDriver;
  /** Has the mirror catch up with the library. */
  sync(): void;
  reportFocus(): void;
}

interface Options {
  requests: Omit<Handlers<typeof EXTENSION_CALLS>, 'status' | 'reopen' | 'syncFolderChanged'>;
  /** Runs each time the user's `config.json` is known, and is awaited before anything is mirrored. */
  onConfig(): Promise<unknown>;
  onClose(): void;
}

/** Starts one host process, and keeps `hostState` true to it until it ends. */
export function connectHost({ requests, onConfig, onClose }: Options): HostConnection {
  const port = startHost();
  const link = createLink({
    local: EXTENSION_CALLS,
    remote: HOST_CALLS,
    handlers: { ...requests, status: report, reopen: () => reopen(), syncFolderChanged: (): void => driver.syncNow() },
    send: (frame) => port.postMessage(frame),
  });
  const catchUp = createMirrorFeed(link, () => configured);
  const files = moveFiles(link);
  const driver: SyncDriver = new SyncDriver(link);
  let isOpen = true;
  let hostVersion = '';
  let sentSettings: string | undefined;

  async function report(status: HostStatus): Promise<void> {
    await fileConfig.set(status.config);
    await onConfig();
    if (isOpen) driver.follow(status);
    if (isOpen) await hostState.set({ state: 'connected', status, version: hostVersion });
  }

  function close(state: Extract<HostState, { cause: string }>): void {
    if (!isOpen) return;
    isOpen = false;
    link.close(state.cause);
    port.disconnect();
    driver.follow();
    stopWatching();
    files.follow(undefined);
    void hostState.set(state);
    onClose();
  }

  async function greet(): Promise<void> {
    const { version } = browser.runtime.getManifest();
    const host = await link.call('hello', { linkVersion: SCHEMA_VERSION, version });
    hostVersion = host.version;
    if (host.linkVersion !== SCHEMA_VERSION) {
      close({
        state: 'other-version',
        cause: `The helper program is version ${host.version}, and the extension ${version}.`,
      });
    }
  }

  async function configure(): Promise<void> {
    const settings = await chosenConfig.get();
    if (JSON.stringify(settings) === sentSettings) return;
    sentSettings = JSON.stringify(settings);
    await report(await link.call('configure', settings));
  }

  port.onMessage.addListener(link.receive);
  port.onDisconnect.addListener(() => {
    // Firefox gives the cause on the port.
    const cause =
      (browser.runtime.lastError ?? (port as { error?: Error }).error)?.message ?? 'The helper program has ended.';
    close({ state: /not found|no such|forbidden/i.test(cause) ? 'not-installed' : 'stopped', cause });
  });

  const greeted = greet();
  const configured = greeted.then(configure);
  const fail = (error: unknown): void => close({ state: 'stopped', cause: messageOf(error) });
  const afterGreeting = (call: () => Promise<unknown>) => (): void => void greeted.then(call).catch(fail);
  configured.catch(fail);
  async function mirror(options?: { reopen: boolean }): Promise<void> {
    await catchUp(options);
    // Only now is the folder known to be this library's own.
    const { libraryId } = await ensureIdentity();
    if (isOpen) files.follow({ ownerId: libraryId });
  }
  const sync = afterGreeting(() => mirror());
  const reopen = afterGreeting(() => mirror({ reopen: true }));
  const reportFocus = afterGreeting(async () => (await browserHasFocus()) && link.call('focused', undefined));
  const stopWatching = chosenConfig.watch(afterGreeting(() => configured.then(configure)));
  sync();
  reportFocus();
  return { link, driver, sync, reportFocus };
}
