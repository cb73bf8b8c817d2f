import { ArrowDown, ArrowUp, Merge, Pencil, Plus, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useActiveFiling } from '@/components/library/active-filing';
import { renamePlace, reorderPlace } from '@/lib/filing/store/filing';
import { subtopicsOf } from '@/lib/model/filing';
import { perform } from '../library/perform';
import { Menu, MenuItem } from '../ui/Menu';
import { CaptureCount } from './CaptureCount';
import { askForSubtopic, askToRename } from './name-dialogs';
import { askToDelete, askToMerge, ID_FIELDS, type PlaceAmongSiblings } from './place-dialogs';

function PlaceRow(props: PlaceAmongSiblings): JSX.Element {
  const { level, place, siblings } = props;
  const { id, name } = place;
  const isAlone = siblings.length === 1;
  const Name = level === 'themes' ? 'h3' : 'span';
  return (
    <div class="filing-row row">
      <Name class="grow truncate">{name}</Name>
      <CaptureCount field={ID_FIELDS[level]} id={id} />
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
  const activeFiling = useActiveFiling();
  return (
    <ul class="plain-list filing-list" aria-label="Themes">
      {activeFiling.themes.map((theme) => (
        <li key={theme.id}>
          <PlaceRow level="themes" place={theme} siblings={activeFiling.themes} />
          <ul class="plain-list" aria-label={`Subtopics of ${theme.name}`}>
            {subtopicsOf(activeFiling, theme.id).map((subtopic, _, subtopics) => (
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
