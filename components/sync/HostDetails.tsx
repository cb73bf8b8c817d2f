import type { JSX } from 'preact';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { sendMessage } from '@/lib/browser/messages';
import { hostState } from '@/lib/sync/browser/host-state';
import { describeHost } from './describe-host';

/** A remedy puts a command in quotation marks, as it is also read in a terminal. */
function Remedy({ text }: { text: string }): JSX.Element {
  return (
    <p class="quiet">{text.split('"').map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part))}</p>
  );
}

export function HostDetails(): JSX.Element | null {
  const host = useStored(hostState);
  if (!host) return null;
  const status = host.state === 'connected' ? host.status : undefined;
  return (
    <div class="stack">
      {describeHost(host).problems.map(({ message, remedy }) => (
        <div key={message} class="field">
          <p>{message}</p>
          <Remedy text={remedy} />
        </div>
      ))}
      {status ? (
        <ul class="plain-list field quiet">
          <li>
            The copy on disk is in <code>{status.mirrorFolder}</code>
          </li>
          {status.port !== null && (
            <li>
              The socket is at <code>ws://localhost:{status.port}</code>
            </li>
          )}
          {status.globalKeys && <li>The pad works while another application has the focus.</li>}
        </ul>
      ) : (
        <div>
          <Button onClick={() => sendMessage('reconnectHost')}>Try again now</Button>
        </div>
      )}
    </div>
  );
}
