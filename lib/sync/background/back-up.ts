import { browser } from 'wxt/browser';
import { BrowserAsks, deleteDownload, saveDownload, showDownloads } from '@/lib/browser/downloads';
import { withHiddenPage } from '@/lib/browser/hidden-page';
import { sendMessage } from '@/lib/browser/messages';
import { ensureIdentity } from '@/lib/store/identity';
import { messageOf } from '@/lib/text/refusal';
import { BACKUP_FOLDER, type BackupRecord, backupName, isBackupDue, outdatedBackups } from '../automatic-backups';
import { backsUpItself, backupRecord } from '../browser/backup-state';
import { hostState } from '../browser/host-state';
import { revisionOfWork } from '../store/backup';

const ALARM = 'back-up';

/** The browser's storage can outlive a database, and the record is then of an earlier library. */
async function ownRecord(): Promise<BackupRecord> {
  const [{ libraryId }, record] = await Promise.all([ensureIdentity(), backupRecord.get()]);
  if (record.libraryId === libraryId) return record;
  await backupRecord.set({ libraryId, saved: [] });
  return { libraryId, saved: [] };
}

async function backUp({ libraryId, saved }: BackupRecord, revision: number): Promise<void> {
  const now = new Date();
  const { path, lacksPdfs } = await withHiddenPage(async () => {
    const { url, lacksPdfs } = await sendMessage('makeBackup');
    return { path: await saveDownload(url, backupName(libraryId, now)), lacksPdfs };
  });
  const name = `${BACKUP_FOLDER}/${path.split(/[\\/]/).at(-1)}`;
  let kept = [...saved, { name, path, at: now.toISOString(), revision, lacksPdfs }];
  await backupRecord.set({ libraryId, saved: kept });
  for (const outdated of outdatedBackups(kept)) {
    // One that cannot be deleted now is tried again with the next backup.
    if (
      await deleteDownload(outdated).then(
        () => false,
        () => true,
      )
    )
      continue;
    kept = kept.filter((backup) => backup !== outdated);
    await backupRecord.set({ libraryId, saved: kept });
  }
}

async function backUpIfDue(): Promise<void> {
  const { state } = await hostState.get();
  if (state === 'connected' || state === 'connecting' || !(await backsUpItself.get())) return;
  const [record, revision] = [await ownRecord(), await revisionOfWork()];
  if (revision === undefined || !isBackupDue(record, revision, new Date())) return;
  try {
    await backUp(record, revision);
  } catch (error) {
    await backupRecord.set({ ...record, failure: { at: new Date().toISOString(), message: messageOf(error) } });
    if (error instanceof BrowserAsks) await backsUpItself.set(false);
  }
}

/** While no host keeps a copy on disk, saves a backup to the downloads folder on each day that something has changed. */
export function backUpWithoutHost(): void {
  // A worker that was stopped during a backup has left them hidden.
  void showDownloads(true);
  // Creating it again would put it off, each time that the worker starts.
  void browser.alarms
    .get(ALARM)
    .then((alarm) => (alarm ? undefined : browser.alarms.create(ALARM, { periodInMinutes: 1 })));
  let running: Promise<unknown> | undefined;
  browser.alarms.onAlarm.addListener(({ name }) => {
    if (name === ALARM)
      running ??= backUpIfDue()
        .catch(console.error)
        .finally(() => (running = undefined));
  });
}
