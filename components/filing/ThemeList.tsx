import { ArrowDown, ArrowUp, Merge, Pencil, Plus, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted } from '@/lib/model/count';
import { subtopicsOf, type Theme } from '@/lib/model/filing';
import { deletePlace, type Level, mergePlace, renamePlace, reorderPlace } from '@/lib/store/commands/filing';
import { countCaptures } from '@/lib/store/queries/captures';
import { useDesk } from '../library/desk';
import { perform } from '../library/perform';
import { Dialog, openDialog } from '../ui/Dialog';
import { Menu, MenuItem } from '../ui/Menu';
import { CaptureCount } from './CaptureCount';
import { askForSubtopic, askToRename } from './name-dialogs';
import { NamedOptions } from './PlaceOptions';

interface Props {
  level: Level;
  place: Theme;
  /** In order, the place itself included. */
  siblings: Theme[];
}

const FIELDS = { themes: 'themeId', subtopics: 'subtopicId' } as const;
const TO_TRASH = '';

function askToMerge({ level, place, siblings }: Props): void {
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
async function askToDelete({ level, place, siblings }: Props): Promise<void> {
  const remove = (intoId: string): Promise<void> =>
    perform(
      intoId === TO_TRASH ? deletePlace(level, place.id) : mergePlace(level, place.id, intoId),
      `Deleted “${place.name}”`,
    );
  const count = await countCaptures(FIELDS[level], place.id);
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

function PlaceRow(props: Props): JSX.Element {
  const { level, place, siblings } = props;
  const { id, name } = place;
  const isAlone = siblings.length === 1;
  const Name = level === 'themes' ? 'h3' : 'span';
  return (
    <div class="filing-row row">
      <Name class="grow truncate">{name}</Name>
      <CaptureCount field={FIELDS[level]} id={id} />
      <Menu label={`Actions for ${name}`}>
        {level === 'themes' && (
          <MenuItem icon={Plus} onSelect={() => askForSubtopic(place)}>
            New subtopic…
          </MenuItem>
        )}
        <MenuItem icon={Pencil} onSelect={() => askToRename(name, (next) => renamePlace(level, id, next))}>
          Rename…
        </MenuItem>
        <MenuItem icon={ArrowUp} disabled={siblings[0] === place} onSelect={() => perform(reorderPlace(level, id, -1))}>
          Move up
        </MenuItem>
        <MenuItem
          icon={ArrowDown}
          disabled={siblings.at(-1) === place}
          onSelect={() => perform(reorderPlace(level, id, 1))}
        >
          Move down
        </MenuItem>
        <MenuItem icon={Merge} disabled={isAlone} onSelect={() => askToMerge(props)}>
          Merge…
        </MenuItem>
        <MenuItem icon={Trash2} danger disabled={isAlone} onSelect={() => askToDelete(props)}>
          Delete
        </MenuItem>
      </Menu>
    </div>
  );
}

export function ThemeList(): JSX.Element {
  const desk = useDesk();
  return (
    <ul class="plain-list filing-list" aria-label="Themes">
      {desk.themes.map((theme) => (
        <li key={theme.id}>
          <PlaceRow level="themes" place={theme} siblings={desk.themes} />
          <ul class="plain-list" aria-label={`Subtopics of ${theme.name}`}>
            {subtopicsOf(desk, theme.id).map((subtopic, _, subtopics) => (
              <li key={subtopic.id}>
                <PlaceRow level="subtopics" place={subtopic} siblings={subtopics} />
              </li>
            ))}
          </ul>
        </li>
      ))}
    </ul>
  );
}
