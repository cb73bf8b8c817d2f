import { Archive, ArchiveRestore, FolderOpen, Folders, Merge, Pencil, Plus, Tags, Trash2 } from 'lucide-preact';
import type { FeatureCommands, PaletteCommand } from '@/components/library/feature';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { openAllTags } from '@/components/tags/tag-editors';
import { type Level, renamePlace } from '@/lib/filing/store/filing';
import { goTo } from '@/lib/filing/store/position';
import { deleteSession, renameSession, setArchived } from '@/lib/filing/store/sessions';
import { placeName, placeOf, type Session, subtopicsOf, type Theme } from '@/lib/model/filing';
import { type ActiveFiling, allSessions } from '@/lib/store/queries/filing';
import { askForSession, askForSubtopic, askForTheme, askToRename } from './name-dialogs';
import { askToDelete, askToMerge } from './place-dialogs';
import { askToEmptyTrash } from './trash/empty-trash';

function sessionCommands({ id, name, archived }: Session): PaletteCommand[] {
  const verb = archived ? 'Unarchive' : 'Archive';
  return [
    {
      id: 'filing.rename-session',
      label: 'Rename this session…',
      icon: Pencil,
      run: () => askToRename(name, (next) => renameSession(id, next)),
    },
    {
      id: 'filing.archive-session',
      label: `${verb} this session`,
      icon: archived ? ArchiveRestore : Archive,
      run: () => perform(setArchived(id, !archived), `${verb}d “${name}”`),
    },
    {
      id: 'filing.delete-session',
      label: 'Delete this session',
      icon: Trash2,
      run: () => perform(deleteSession(id), `Deleted “${name}”`),
    },
  ];
}

function placeCommands(level: Level, place: Theme, siblings: Theme[]): PaletteCommand[] {
  const [noun, disabled] = [level === 'themes' ? 'theme' : 'subtopic', siblings.length === 1];
  return [
    {
      id: `filing.rename-${noun}`,
      label: `Rename this ${noun}…`,
      icon: Pencil,
      run: () => askToRename(place.name, (next) => renamePlace(level, place.id, next)),
    },
    {
      id: `filing.merge-${noun}`,
      label: `Merge this ${noun}…`,
      icon: Merge,
      disabled,
      run: () => askToMerge({ level, place, siblings }),
    },
    {
      id: `filing.delete-${noun}`,
      label: `Delete this ${noun}`,
      icon: Trash2,
      disabled,
      run: () => askToDelete({ level, place, siblings }),
    },
  ];
}

function filingCommands(activeFiling: ActiveFiling, sessions: Session[]): PaletteCommand[] {
  const { id } = activeFiling.session;
  const places = activeFiling.subtopics.flatMap(
    (subtopic) => placeOf(activeFiling, { ...subtopic, subtopicId: subtopic.id }) ?? [],
  );
  return [
    { id: 'filing.new-session', label: 'New session…', icon: Plus, run: askForSession },
    { id: 'filing.new-theme', label: 'New theme…', icon: Plus, run: askForTheme },
    { id: 'filing.new-subtopic', label: 'New subtopic…', icon: Plus, run: () => askForSubtopic(activeFiling.theme) },
    ...sessionCommands(activeFiling.session),
    ...placeCommands('themes', activeFiling.theme, activeFiling.themes),
    ...placeCommands('subtopics', activeFiling.subtopic, subtopicsOf(activeFiling, activeFiling.theme.id)),
    ...places.map((place) => ({
      id: `filing.go-to.${place.subtopic.id}`,
      label: `Capture into ${placeName(place)}`,
      icon: FolderOpen,
      run: () => perform(goTo({ sessionId: id, themeId: place.theme.id, subtopicId: place.subtopic.id })),
    })),
    ...sessions
      .filter((session) => session.id !== id)
      .map((session) => ({
        id: `filing.go-to.${session.id}`,
        label: `Switch to ${session.name}`,
        icon: Folders,
        run: () => perform(goTo({ sessionId: session.id })),
      })),
  ];
}

export const FILING_COMMANDS: FeatureCommands = {
  useCommands: (activeFiling) => [
    { id: 'filing.all-tags', label: 'Rename or remove tags…', icon: Tags, run: openAllTags },
    { id: 'filing.empty-trash', label: 'Empty the trash…', icon: Trash2, run: askToEmptyTrash },
    ...filingCommands(activeFiling, useQuery(allSessions, []) ?? []),
  ],
};
