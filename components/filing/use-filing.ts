import { useActiveFiling } from '@/components/library/active-filing';
import { offerUndo } from '@/components/library/perform';
import { useDraft } from '@/components/library/use-draft';
import { storedValue } from '@/lib/browser/stored-value';
import { saveWaiting } from '@/lib/capture/store/current-captures';
import type { SaveChoices } from '@/lib/capture/store/save-current';
import type { CurrentCapture } from '@/lib/model/current-capture';
import { placeName } from '@/lib/model/filing';
import { counted } from '@/lib/text/excerpt';

const UNRATED: SaveChoices = { weight: 'neutral', note: '' };

/** In `session`, since a content script could read a private note in `local`. */
const chosenFiling = storedValue('session', 'currentFiling', UNRATED);

interface FilingControls {
  filing: SaveChoices;
  change(fields: Partial<SaveChoices>): void;
  save(held: CurrentCapture[]): Promise<void>;
}

/** The weight and note that the current captures will get, and Save, for the panel and the composer alike. */
export function useFiling(): FilingControls {
  const activeFiling = useActiveFiling();
  const [filing = UNRATED, setFiling] = useDraft(chosenFiling);
  return {
    filing,
    change: (fields) => setFiling({ ...filing, ...fields }),
    async save(held) {
      const { groupId } = await saveWaiting(held, filing);
      setFiling(UNRATED);
      const saved = `Saved ${counted(held.length, 'capture')} in ${placeName(activeFiling)}`;
      offerUndo(groupId ? saved : 'This theme has that already', groupId);
    },
  };
}
