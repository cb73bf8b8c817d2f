import type { Capture } from '@/lib/model/capture';
import type { CurrentCapture, SaveChoices } from '@/lib/model/current-capture';
import { newId } from '@/lib/model/ids';
import type { Command } from '@/lib/store/commit';
import { setPrivateNote } from './notes';
import { saveQuote } from './save-quote';

/** Files selections and regions under the active theme and subtopic. Saving the same ones again adds nothing. */
export function saveCurrentCaptures(held: CurrentCapture[], { weight, note = '' }: SaveChoices): Command<Capture[]> {
  return {
    label: 'Capture',
    async run(changes) {
      const saved: Capture[] = [];
      for (const { id, createdAt, quote, picture } of held) {
        if (await changes.tables.captures.get(id)) continue;
        const kind = picture ? 'region' : 'quote';
        const { capture } = await saveQuote({ id, createdAt, quote, weight, kind }).run(changes);
        if (picture) await changes.put('images', { ...picture, id: newId('img'), captureId: id });
        if (note.trim()) await setPrivateNote(newId('note'), { captureId: capture.id }, note).run(changes);
        saved.push(capture);
      }
      return saved;
    },
  };
}
