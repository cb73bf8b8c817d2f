import { render } from 'preact';
import { NoteBox } from '@/components/capture/note/NoteBox';
import { sendMessage } from '@/lib/browser/messages';

void sendMessage('redeemNote', location.hash.slice(1)).then(
  (opened) => opened && render(<NoteBox opened={opened} />, document.body),
);
