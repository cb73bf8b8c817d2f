import { NamedOptions } from '@/components/cards/PlaceOptions';
import { deletePlace, type Level, mergePlace } from '@/lib/filing/store/filing';
import type { Theme } from '@/lib/model/filing';
import { countCaptures } from '@/lib/store/queries/captures';
import { counted } from '@/lib/text/excerpt';
import { perform } from '../library/perform';
import { Dialog, openDialog } from '../ui/Dialog';

export interface PlaceAmongSiblings {
  level: Level;
  place: Theme;
  /** In order, the place itself included. */
  siblings: Theme[];
}

export const ID_FIELDS = { themes: 'themeId', subtopics: 'subtopicId' } as const;
const TO_TRASH = '';

export function askToMerge({ level, place, siblings }: PlaceAmongSiblings): void {
  const merge = (form: FormData): Promise<void> =>
    perform(mergePlace(level, place.id, String(form.get('into'))), `Merged “${place.name}”`);
  openDialog(
    <Dialog title={`Merge “${place.name}”`} submitLabel="Merge" onSubmit={merge}>
      <label class="field">
        Move its captures to
        <select name="into">
          <NamedOptions rows={siblings.filter(({ id }) => id !== place.id)} />
        </select>
      </label>
    </Dialog>,
  );
}

/** Deleting a place is tidying, so its captures stay unless the user says otherwise. */
export async function askToDelete({ level, place, siblings }: PlaceAmongSiblings): Promise<void> {
  const remove = (intoId: string): Promise<void> =>
    perform(
      intoId === TO_TRASH ? deletePlace(level, place.id) : mergePlace(level, place.id, intoId),
      `Deleted “${place.name}”`,
    );
  const count = await countCaptures(ID_FIELDS[level], place.id);
  if (count === 0) return remove(TO_TRASH);
  openDialog(
    <Dialog
      title={`Delete “${place.name}”`}
      submitLabel="Delete"
      danger
      onSubmit={(form) => remove(String(form.get('into')))}
    >
      <label class="field">
        Move its {counted(count, 'capture')} to
        <select name="into">
          <NamedOptions rows={siblings.filter(({ id }) => id !== place.id)} />
          <hr />
          <option value={TO_TRASH}>The trash</option>
        </select>
      </label>
    </Dialog>,
  );
}
