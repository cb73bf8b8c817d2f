import { useActiveFiling } from '@/components/library/active-filing';
import { offerUndo } from '@/components/library/perform';
import { useDraft } from '@/components/library/use-draft';
import { tell, tellFailure } from '@/components/ui/Snackbar';
import {
  discard,
  holdAgain,
  keepChoices,
  NO_CHOICES,
  readChoices,
  saveWaiting,
} from '@/lib/capture/store/current-captures';
import { askForCopies } from '@/lib/documents/web/browser/ask-for-copies';
import type { CurrentCapture, SaveChoices } from '@/lib/model/current-capture';
import { placeName } from '@/lib/model/filing';
import { pageKey } from '@/lib/model/page-key';
import { watch } from '@/lib/store/watch';
import { counted } from '@/lib/text/excerpt';

const keptChoices = {
  set: keepChoices,
  watch: (listener: (choices: SaveChoices) => void) => watch(readChoices, listener, tellFailure),
};

interface Saving {
  choices: SaveChoices;
  change(fields: Partial<SaveChoices>): void;
  save(held: CurrentCapture[]): Promise<void>;
}

/** The weight and note that the current captures will get, and Save, for the panel and the composer alike. */
export function useSaving(): Saving {
  const activeFiling = useActiveFiling();
  const [choices = NO_CHOICES, setChoices] = useDraft(keptChoices);
  return {
    choices,
    change: (fields) => setChoices({ ...choices, ...fields }),
    async save(held) {
      const { groupId, result } = await saveWaiting(held, await readChoices());
      const live = held.flatMap(({ quote: { metadata } }) => (metadata.copyId ? [] : pageKey(metadata.url)));
      const fromLivePages = result.filter(({ url }) => live.includes(pageKey(url)));
      askForCopies(fromLivePages, groupId);
      const saved = `Saved ${counted(held.length, 'capture')} in ${placeName(activeFiling)}`;
      offerUndo(groupId ? saved : 'This theme has that already', groupId);
    },
  };
}

export async function discardCurrent(current: CurrentCapture): Promise<void> {
  const choices = await discard([current.id]);
  const text = choices?.note?.trim() ? 'Discarded, with its note' : 'Discarded';
  tell({ text, action: { label: 'Undo', run: () => holdAgain(current, choices) } });
}
