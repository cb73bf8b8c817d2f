import type { JSX } from 'preact';
import { useStored } from '@/components/library/use-stored';
import { Setting } from '@/components/ui/Section';
import { Time } from '@/components/ui/Time';
import { BACKUP_FOLDER, BACKUPS_KEPT, MOST_BYTES_OF_PDFS } from '@/lib/sync/automatic-backups';
import { backsUpItself, backupRecord } from '@/lib/sync/browser/backup-state';
import { hostState } from '@/lib/sync/browser/host-state';
import { inBytes } from '@/lib/text/excerpt';
import './host.css';

/** Switching them on tries again at once. */
async function switchBackups(isOn: boolean): Promise<void> {
  const { failure, ...record } = await backupRecord.get();
  if (failure) await backupRecord.set(record);
  await backsUpItself.set(isOn);
}

export function LastBackup(): JSX.Element | null {
  const [record, isOn] = [useStored(backupRecord), useStored(backsUpItself)];
  const last = record?.saved.at(-1);
  if (!record?.failure && !last) return null;
  return (
    <div class="field last-backup">
      {record?.failure && (
        <p class="problem">
          The last automatic backup failed (<Time time={record.failure.at} />
          ). {record.failure.message} Your work is safe in the browser.{' '}
          {isOn
            ? 'ARGUS tries again every hour.'
            : 'Automatic backups are off until you change that in the browser’s settings, and switch them on again in ARGUS’s.'}
        </p>
      )}
      {last && (
        <p class="quiet small">
          Last saved: <Time time={last.at} />, as <code>{last.path}</code>
          {last.lacksPdfs &&
            `. It lacks the kept PDFs, which take more than ${inBytes(MOST_BYTES_OF_PDFS)}. Save a backup yourself to have those too.`}
        </p>
      )}
    </div>
  );
}

export function AutomaticBackups(): JSX.Element {
  const hasHost = useStored(hostState)?.state === 'connected';
  const isOn = useStored(backsUpItself);
  const about = hasHost
    ? 'None is needed while the helper program keeps its copy on disk.'
    : `On each day that something changed, to “${BACKUP_FOLDER}” in your downloads folder. The last ${BACKUPS_KEPT} are kept.`;
  return (
    <>
      <Setting title="Back up automatically" about={about}>
        <input type="checkbox" checked={isOn} onChange={({ currentTarget }) => switchBackups(currentTarget.checked)} />
      </Setting>
      <LastBackup />
    </>
  );
}

/** For the welcome page. */
export function BackupPromise(): JSX.Element | null {
  const [state, isOn] = [useStored(hostState)?.state ?? 'connecting', useStored(backsUpItself)];
  if (state === 'connected' || state === 'connecting' || !isOn) return null;
  return (
    <p class="quiet small">
      Your work is stored in this browser. So that it outlives the browser, ARGUS saves a backup each day that something
      changed, to “{BACKUP_FOLDER}” in your downloads folder. Settings can stop that.
    </p>
  );
}
