import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useStored } from '@/components/library/use-stored';
import { Button } from '@/components/ui/Button';
import { Dialog } from '@/components/ui/Dialog';
import { tell } from '@/components/ui/Snackbar';
import { sendMessage } from '@/lib/browser/messages';
import type { Pairing } from '@/lib/protocol/host-calls';
import { hostState } from '@/lib/sync/browser/host-state';
import { counted } from '@/lib/text/excerpt';
import { messageOf } from '@/lib/text/refusal';

const POLL_MS = 500;

function Waiting({ waiting }: Pick<Pairing, 'waiting'>): JSX.Element {
  const [first, second] = waiting;
  if (!first) return <p>No board is waiting. Open the PromptBoard file in a browser, and it appears here.</p>;
  if (second) {
    return (
      <p class="problem">
        {waiting.length} pages are waiting, and ARGUS cannot tell which is yours, so it approves none. Close the other
        boards, and any site that you do not trust.
      </p>
    );
  }
  return (
    <p>
      One page has been waiting since {new Date(first.since).toLocaleTimeString()}. Approve it only if your own board
      says that it is waiting: a web site can ask in the same way. It will see the active session’s captures and claims,
      and can add connections.
    </p>
  );
}

/** It is shown only when the user asks, since any site can make a connection wait. */
export function PairingDialog(): JSX.Element {
  const pairing = useSignal<Pairing | undefined>(undefined);
  const problem = useSignal('');
  const host = useStored(hostState);
  const port = host?.state === 'connected' ? host.status.port : null;
  useEffect(() => {
    async function ask(): Promise<void> {
      try {
        [pairing.value, problem.value] = [await sendMessage('pairBoards', { do: 'list' }), ''];
      } catch (error) {
        [pairing.value, problem.value] = [undefined, messageOf(error)];
      }
    }
    void ask();
    const timer = setInterval(ask, POLL_MS);
    return () => clearInterval(timer);
  }, []);

  const { waiting = [], connected = 0, remembered = 0 } = pairing.value ?? {};
  async function approve(): Promise<void> {
    await sendMessage('pairBoards', { do: 'approve', id: waiting[0]?.id ?? '' });
    tell({ text: 'PromptBoard is connected' });
  }

  return (
    <Dialog
      title="Connect PromptBoard"
      submitLabel="Approve"
      submitDisabled={waiting.length !== 1}
      closeLabel="Close"
      onSubmit={approve}
    >
      <p class="quiet">
        PromptBoard is the board as one HTML file, from the board’s menu. It gets your captures through the helper
        program.
      </p>
      <div role="status">{pairing.value ? <Waiting waiting={waiting} /> : <p class="problem">{problem}</p>}</div>
      {port && (
        <p class="quiet">
          The board at{' '}
          <a href={`http://localhost:${port}/board`} target="_blank" rel="noreferrer">
            localhost:{port}/board
          </a>{' '}
          needs no approval.
        </p>
      )}
      {connected + remembered > 0 && (
        <div class="row">
          <span class="grow quiet">
            {counted(connected, 'file')} connected, {remembered} remembered
          </span>
          <Button
            look="danger"
            onClick={async () => (pairing.value = await sendMessage('pairBoards', { do: 'revoke' }))}
          >
            Revoke all
          </Button>
        </div>
      )}
    </Dialog>
  );
}
