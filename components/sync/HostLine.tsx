import type { JSX } from 'preact';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { hostState } from '@/lib/sync/browser/host-state';
import { describeHost } from './describe-host';
import { HostDetails } from './HostDetails';
import { SyncLine } from './SyncLine';
import './host.css';

function showDetails(): void {
  openDialog(
    <Dialog title="The host">
      <HostDetails />
    </Dialog>,
  );
}

export function HostLine(): JSX.Element {
  const { tone, summary } = describeHost(useStored(hostState) ?? { state: 'connecting' });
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
