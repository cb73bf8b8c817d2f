import type { JSX } from 'preact';
import { hostState } from '@/lib/browser/host-state';
import { useStored } from '../library/use-stored';
import { Button } from '../ui/Button';
import { Dialog, openDialog } from '../ui/Dialog';
import { describeHost } from './describe-host';
import { HostDetails } from './HostDetails';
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
    <Button look="ghost" class="host-line" aria-haspopup="dialog" onClick={showDetails}>
      <span class={`host-dot ${tone}`} />
      {summary}
    </Button>
  );
}
