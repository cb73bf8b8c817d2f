import type { JSX } from 'preact';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { backsUpItself, backupRecord } from '@/lib/sync/browser/backup-state';
import { hostState } from '@/lib/sync/browser/host-state';
import { LastBackup } from './AutomaticBackups';
import { describeHost } from './describe-host';
import { HostDetails } from './HostDetails';
import { SyncLine } from './SyncLine';
import './host.css';

function showDetails(): void {
  openDialog(
    <Dialog title="The host">
      <HostDetails />
      <LastBackup />
    </Dialog>,
  );
}

export function HostLine(): JSX.Element {
  const backups = { isOn: useStored(backsUpItself), record: useStored(backupRecord) };
  const { tone, summary } = describeHost(useStored(hostState) ?? { state: 'connecting' }, backups);
  return (
    <>
      <SyncLine />
      <Button look="ghost" class="host-line" aria-haspopup="dialog" onClick={showDetails}>
        <span class={`host-dot ${tone}`} />
        {summary}
      </Button>
    </>
  );
}
