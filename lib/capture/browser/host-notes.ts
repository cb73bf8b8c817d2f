import { onMessage } from '@/lib/browser/messages';
import { NoteFrame } from '../page/note-frame';

function passageBox(): DOMRect | undefined {
  const selection = getSelection();
  return (
    selection?.type === 'Range' ? selection.getRangeAt(0) : globalThis.argusBars?.clicked
  )?.getBoundingClientRect();
}

/** A page's side of the note box. */
export function hostNotes(): void {
  let frame: NoteFrame | undefined;
  onMessage('showNote', ({ data: url }) => {
    frame = new NoteFrame(url, passageBox());
    return true;
  });
  onMessage('shapeNote', ({ data: stage }) => (stage === 'ready' ? frame?.show() : frame?.close()));
}
