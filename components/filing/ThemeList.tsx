import { ArrowDown, ArrowUp, Merge, Pencil, Plus, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { subtopicsOf } from '@/lib/model/filing';
import { renamePlace, reorderPlace } from '@/lib/store/commands/filing';
import { useDesk } from '../library/desk';
import { perform } from '../library/perform';
import { Menu, MenuItem } from '../ui/Menu';
import { CaptureCount } from './CaptureCount';
import { askForSubtopic, askToRename } from './name-dialogs';
import { askToDelete, askToMerge, FIELDS, type PlaceAmongSiblings } from './place-dialogs';

function PlaceRow(props: PlaceAmongSiblings): JSX.Element {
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
