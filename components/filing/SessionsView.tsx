import { Archive, ArchiveRestore, Pencil, Plus, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useActiveFiling } from '@/components/library/active-filing';
import { goTo } from '@/lib/filing/store/position';
import { deleteSession, renameSession, setArchived } from '@/lib/filing/store/sessions';
import type { Session } from '@/lib/model/filing';
import type { Command } from '@/lib/store/commit';
import { allSessions } from '@/lib/store/queries/filing';
import { perform } from '../library/perform';
import { useQuery } from '../library/use-query';
import { Button } from '../ui/Button';
import { handFocusOn } from '../ui/hand-focus-on';
import { Menu, MenuItem } from '../ui/Menu';
import { CaptureCount } from './CaptureCount';
import { askForSession, askForTheme, askToRename } from './name-dialogs';
import { ThemeList } from './ThemeList';

function SessionRow({ session: { id, name, archived } }: { session: Session }): JSX.Element {
  const isActive = useActiveFiling().session.id === id;

  function leaveList(command: Command, verb: string): Promise<void> {
    handFocusOn('.filing-row');
    return perform(command, `${verb} “${name}”`);
  }

  return (
    <li class="filing-row row">
      <h3 class="grow truncate">{name}</h3>
      <CaptureCount field="sessionId" id={id} />
      <Button look="ghost" disabled={isActive} onClick={() => perform(goTo({ sessionId: id }))}>
        {isActive ? 'Active' : 'Switch'}
      </Button>
      <Menu label={`Actions for ${name}`}>
        <MenuItem icon={Pencil} onSelect={() => askToRename(name, (next) => renameSession(id, next))}>
          Rename…
        </MenuItem>
        <MenuItem
          icon={archived ? ArchiveRestore : Archive}
          onSelect={() => leaveList(setArchived(id, !archived), archived ? 'Unarchived' : 'Archived')}
        >
          {archived ? 'Unarchive' : 'Archive'}
        </MenuItem>
        <MenuItem icon={Trash2} danger onSelect={() => leaveList(deleteSession(id), 'Deleted')}>
          Delete
        </MenuItem>
      </Menu>
    </li>
  );
}

function SessionList({ label, sessions }: { label: string; sessions: Session[] }): JSX.Element {
  return (
    <ul class="plain-list filing-list" aria-label={label}>
      {sessions.map((session) => (
        <SessionRow key={session.id} session={session} />
      ))}
    </ul>
  );
}

export function SessionsView(): JSX.Element {
  const { session } = useActiveFiling();
  const sessions = useQuery(allSessions, []) ?? [];
  const archive = sessions.filter(({ archived }) => archived);
  return (
    <div class="column">
      <header class="row">
        <h1 class="grow">Sessions</h1>
        <Button icon={Plus} onClick={askForSession}>
          New session
        </Button>
      </header>
      <h2 class="visually-hidden">Open sessions</h2>
      <SessionList label="Sessions" sessions={sessions.filter(({ archived }) => !archived)} />
      <header class="row">
        <h2 class="grow truncate">Themes of {session.name}</h2>
        <Button icon={Plus} onClick={askForTheme}>
          New theme
        </Button>
      </header>
      <ThemeList />
      {archive.length > 0 && (
        <>
          <h2>Archive</h2>
          <SessionList label="Archive" sessions={archive} />
        </>
      )}
    </div>
  );
}
