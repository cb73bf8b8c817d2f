import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Dialog } from '@/components/ui/Dialog';
import { counted } from '@/lib/text/excerpt';
import { openTriage } from './open-triage';

export function ImportedDialog({
  title,
  unrated,
  onLater,
}: {
  title: string;
  unrated: number;
  onLater(): void;
}): JSX.Element {
  const ratesNow = useRef(false);
  return (
    <Dialog
      title={title}
      submitLabel="Rate them now"
      closeLabel="Later"
      onSubmit={() => (ratesNow.current = true)}
      onClose={() => (ratesNow.current ? openTriage() : onLater())}
    >
      <p>
        {counted(unrated, 'capture has', 'captures have')} no weight yet. Rate one after another with the three weight
        keys, now or later from the menu.
      </p>
    </Dialog>
  );
}
