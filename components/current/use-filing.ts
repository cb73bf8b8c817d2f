import { storedValue } from '@/lib/browser/stored-value';
import { counted } from '@/lib/model/count';
import type { CurrentCapture } from '@/lib/model/current-capture';
import { placeName } from '@/lib/model/filing';
import type { Filing } from '@/lib/store/commands/save-current';
import { saveWaiting } from '@/lib/store/current-captures';
import { useDesk } from '../library/desk';
import { offerUndo } from '../library/perform';
import { useDraft } from '../library/use-draft';

const UNRATED: Filing = { weight: 'neutral', note: '' };

/** In `session`, since a content script could read a private note in `local`. */
const chosenFiling = storedValue('session', 'currentFiling', UNRATED);

interface FilingControls {
  filing: Filing;
  change(fields: Partial<Filing>): void;
  save(held: CurrentCapture[]): Promise<void>;
}

/** The weight and note that the current captures will get, and Save, for the panel and the composer alike. */
export function useFiling(): FilingControls {
  const desk = useDesk();
  const [filing = UNRATED, setFiling] = useDraft(chosenFiling);
  return {
    filing,
    change: (fields) => setFiling({ ...filing, ...fields }),
    async save(held) {
      const { groupId } = await saveWaiting(held, filing);
      setFiling(UNRATED);
      const saved = `Saved ${counted(held.length, 'capture')} in ${placeName(desk)}`;
      offerUndo(groupId ? saved : 'This theme has that already', groupId);
    },
  };
}
