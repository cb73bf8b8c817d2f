import { useSignal } from '@preact/signals';
import { Monitor } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { choose } from '@/components/library/choose';
import { HelpLink } from '@/components/library/HelpLink';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { Section } from '@/components/ui/Section';
import { tell } from '@/components/ui/Snackbar';
import { Time } from '@/components/ui/Time';
import { sendMessage } from '@/lib/browser/messages';
import { effectiveConfig, fileConfig } from '@/lib/browser/settings';
import { type HostState, hostState } from '@/lib/sync/browser/host-state';
import { type SyncState, syncState } from '@/lib/sync/browser/sync-state';
import { describeSync, howLongAgo, isTroubled, nameOfComputer, waitingBetween } from '@/lib/sync/describe-status';
import type { OtherComputer, SyncStatus } from '@/lib/sync/status';
import { FolderChoice } from './FolderChoice';
import { ConflictsLine } from './SyncLine';
import './host.css';
import './sync.css';

const MENDED: Record<NonNullable<SyncStatus['mended']>['what'], string> = {
  refilled: 'Files of this computer had gone from the folder or were damaged, and have been written again.',
  copied: 'This browser profile was a copy or was rolled back, so it now syncs as a computer of its own.',
};

/** What was put right is told for a week. */
const MENDED_SHOWN_MS = 7 * 24 * 3_600_000;

async function switchOff(): Promise<void> {
  await choose({ sync_dir: (await fileConfig.get()).sync_dir ? null : undefined });
  tell({ text: 'Sync is off. Your library and the folder stay as they are.' });
}

function askToRemove({ id, waiting }: OtherComputer, name: string): void {
  openDialog(
    <Dialog title={`Remove ${name}?`} submitLabel="Remove" danger onSubmit={() => sendMessage('removeComputer', id)}>
      <p>
        All that it has sent stays in your library, and its own library stays as it is. Its files leave the folder, and
        it stops syncing until someone chooses Join again on it.
      </p>
      {waiting && <p class="quiet">Some of its work is not here yet. Its files stay in the folder until it is.</p>}
    </Dialog>,
  );
}

function Computers({ ownName, status }: { ownName: string; status: SyncStatus }): JSX.Element {
  const now = useSignal(Date.now());
  useEffect(() => {
    const timer = setInterval(() => (now.value = Date.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  const names = [ownName, ...status.others.map(({ name }) => name)];
  return (
    <ul class="plain-list sync-list" aria-label="Computers">
      <li class="sync-entry row">
        <Monitor aria-hidden />
        <div class="field">
          <strong>{nameOfComputer({ id: status.computerId, name: ownName }, names)}</strong>
          <p class="quiet small">
            This computer.{status.hasUnsent && ' It has changes that are not in the folder yet.'}
          </p>
        </div>
      </li>
      {status.others.map((other) => {
        const name = nameOfComputer(other, names);
        return (
          <li key={other.id} class="sync-entry row">
            <Monitor aria-hidden />
            <div class="field">
              <strong>{name}</strong>
              <p class="quiet small">
                {other.heardAt && `Last heard from ${howLongAgo(other.heardAt, now.value)}. `}
                <span class={isTroubled(other) ? 'problem' : undefined}>{waitingBetween(other, status)}</span>
              </p>
            </div>
            <Button look="ghost" aria-label={`Remove ${name}`} onClick={() => askToRemove(other, name)}>
              Remove…
            </Button>
          </li>
        );
      })}
    </ul>
  );
}

function Syncing({ state, onChange }: { state: SyncState; onChange(): void }): JSX.Element {
  const { folder, name, status } = state;
  const { tone, summary, detail } = describeSync(status);
  const isRemoved = status?.removedBy !== undefined;
  const mended = status?.mended;
  return (
    <>
      <div class="field" role="status">
        <strong class="row">
          <span class={`host-dot ${tone}`} />
          {summary}
        </strong>
        {detail && <p>{detail}</p>}
        {status?.progress !== undefined && <progress aria-label="Syncing" value={status.progress} />}
        {mended && Date.now() - Date.parse(mended.at) < MENDED_SHOWN_MS && (
          <p class="quiet">
            <Time time={mended.at} /> · {MENDED[mended.what]}
          </p>
        )}
        {!detail?.includes(folder) && (
          <p class="quiet">
            The folder is <code>{folder}</code>. It holds your private notes too.
          </p>
        )}
      </div>
      {status && !isRemoved && <Computers ownName={name} status={status} />}
      <div class="row wrap">
        {isRemoved && (
          <Button look="primary" onClick={() => sendMessage('joinSyncAgain')}>
            Join again
          </Button>
        )}
        <Button onClick={onChange}>Choose a folder…</Button>
        <Button onClick={switchOff}>Switch sync off</Button>
      </div>
    </>
  );
}

function WithoutHost({ host, isOn }: { host: HostState; isOn: boolean }): JSX.Element {
  return (
    <>
      {host.state === 'not-installed' ? (
        <p>
          Sync needs ARGUS’s helper program, since a browser cannot keep a folder by itself.{' '}
          <HelpLink page="install">Install it</HelpLink>, and the choice of folder appears here. Until then, a backup
          carries your work to another computer.
        </p>
      ) : (
        <p>
          Sync waits for the helper program, which is not running now. Your work is safe in this browser.{' '}
          <a href="#host">See why</a>.
        </p>
      )}
      {isOn && (
        <div>
          <Button onClick={switchOff}>Switch sync off</Button>
        </div>
      )}
    </>
  );
}

export function SyncSection(): JSX.Element {
  const [host, state, config] = [useStored(hostState), useStored(syncState), useStored(effectiveConfig)];
  const isChanging = useSignal(false);

  function body(): JSX.Element | null {
    if (!host || !config || state === undefined) return null;
    if (host.state !== 'connected') return <WithoutHost host={host} isOn={config.sync_dir !== null} />;
    if (state && !isChanging.value) return <Syncing state={state} onChange={() => (isChanging.value = true)} />;
    return (
      <>
        <FolderChoice onChosen={() => (isChanging.value = false)} />
        {state && (
          <div>
            <Button onClick={() => (isChanging.value = false)}>Keep the present folder</Button>
          </div>
        )}
      </>
    );
  }

  return (
    <Section
      title="Sync"
      about="One library on several computers or browsers, through a folder that Dropbox, iCloud Drive, OneDrive or Syncthing keeps alike. Choose the same folder on each. It needs no account with ARGUS."
    >
      <div class="stack sync-body">
        {body()}
        <ConflictsLine />
      </div>
    </Section>
  );
}
