import type { JSX } from 'preact';
import type { Capture } from '@/lib/model/capture';
import { ShortQuote } from '../feed/ShortQuote';
import { Dialog } from '../ui/Dialog';
import { PrivateNotes } from './PrivateNotes';

/** For a capture whose card is not on screen. */
export function NoteDialog({ capture }: { capture: Capture }): JSX.Element {
  return (
    <Dialog title="Private note" closeLabel="Done">
      <ShortQuote capture={capture} />
      <PrivateNotes subject={{ captureId: capture.id }} isOpen />
    </Dialog>
  );
}
