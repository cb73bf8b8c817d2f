import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { ShortQuote } from '@/components/cards/ShortQuote';
import { CapturePicker } from '@/components/search/CapturePicker';
import { Button } from '@/components/ui/Button';
import { Dialog } from '@/components/ui/Dialog';
import type { Capture } from '@/lib/model/capture';
import { connectCaptures } from './connect-captures';
import { RelationPicker } from './RelationPicker';

/** Connects without a drag: find the other capture, then choose the relation. */
export function ConnectDialog({ from }: { from: Capture }): JSX.Element {
  const body = useRef<HTMLDivElement>(null);
  const chosen = useSignal<Capture | undefined>(undefined);
  const to = chosen.value;
  useLayoutEffect(() => body.current?.querySelector<HTMLElement>('input, button')?.focus(), [to]);
  return (
    <Dialog title="Connect">
      <div ref={body} class="stack">
        <ShortQuote capture={from} />
        {to ? (
          <>
            <RelationPicker
              onPick={(relation) => {
                body.current?.closest('dialog')?.close();
                return connectCaptures({ fromId: from.id, toId: to.id }, relation);
              }}
            />
            <ShortQuote capture={to} />
            <p>
              <Button look="link" onClick={() => (chosen.value = undefined)}>
                Choose another capture
              </Button>
            </p>
          </>
        ) : (
          <CapturePicker
            label="Find the capture to connect to"
            sessionId={from.sessionId}
            exceptId={from.id}
            onPick={(capture) => (chosen.value = capture)}
          />
        )}
      </div>
    </Dialog>
  );
}
