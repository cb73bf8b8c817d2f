import { useSignal } from '@preact/signals';
import { CornerUpLeft, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button, IconButton } from '@/components/ui/Button';
import type { Viewer } from '@/lib/documents/pdf/page/create-viewer';

/** The way back from a citation, or any other jump. The place is a share of the whole, so it holds at any zoom. */
export function JumpBack({ viewer: { pages, events } }: { viewer: Viewer }): JSX.Element | null {
  const left = useSignal<{ label: string; share: number } | undefined>(undefined);
  const { container } = pages;
  useEffect(() => {
    const stop = new AbortController();
    const remember = (): void => {
      const label = pages.currentPageLabel || String(pages.currentPageNumber);
      left.value = { label, share: container.scrollTop / container.scrollHeight };
    };
    events.on('jumping', remember, stop);
    return () => stop.abort();
  }, [events]);

  const place = left.value;
  if (!place) return null;
  function close(): void {
    left.value = undefined;
    container.focus();
  }
  return (
    <div class="reader-note reader-group jump-back">
      <Button
        look="ghost"
        icon={CornerUpLeft}
        onClick={() => {
          container.scrollTop = place.share * container.scrollHeight;
          close();
        }}
      >
        Back to page {place.label}
      </Button>
      <IconButton icon={X} label="Stay here" onClick={close} />
    </div>
  );
}
