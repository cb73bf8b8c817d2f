import type { JSX } from 'preact';
import { Button } from '@/components/ui/Button';
import { sendMessage } from '@/lib/browser/messages';
import type { Arrival } from './arrival';

/** What is left to do with a PDF that the reader cannot quote. */
export function WaysOut({ arrival, look }: { arrival: Arrival; look?: 'link' }): JSX.Element {
  return (
    <>
      {arrival.showInBrowser && (
        <Button look={look} onClick={arrival.showInBrowser}>
          Open in the browser’s viewer
        </Button>
      )}
      <Button look={look} onClick={() => sendMessage('openPanel', { show: 'paste' })}>
        Paste a quote
      </Button>
    </>
  );
}
