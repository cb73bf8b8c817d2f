import { nameKey, type Session } from '@/lib/model/filing';
import { newSessionId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import type { Config } from '@/lib/protocol/config-schema';
import type { Changes } from '@/lib/store/changes';
import { mendActiveFiling } from '@/lib/store/check-library';
import type { Command } from '@/lib/store/commit';
import { leaveClosedSession, moveTo } from '@/lib/store/position';
import { readActiveFiling, requireActiveFiling } from '@/lib/store/queries/filing';
import { deletingContents } from '@/lib/store/trash';
import { ensureTheme } from './places';

export type Defaults = Pick<Config, 'default_themes' | 'default_subtopics'>;

async function addDefaultThemes(changes: Changes, sessionId: string, defaults: Defaults): Promise<void> {
  for (const name of defaults.default_themes) await ensureTheme(changes, sessionId, name, defaults.default_subtopics);
}

async function startSession(changes: Changes, name: string, defaults: Defaults): Promise<Session> {
  const createdAt = now();
  const session = { id: newSessionId(createdAt), name, createdAt, updatedAt: createdAt };
  await changes.put('sessions', session);
  await addDefaultThemes(changes, session.id, defaults);
  await moveTo(changes, { sessionId: session.id });
  return session;
}

async function replaceFirstThemes(changes: Changes, defaults: Defaults): Promise<void> {
  const { session, themes, subtopics } = await requireActiveFiling(changes.tables);
  const keys = (names: string[]): string => [...new Set(names.map(nameKey))].join('\n');
  const nameOf = ({ name }: { name: string }): string => name;
  const isSame =
    keys(themes.map(nameOf)) === keys(defaults.default_themes) &&
    keys(subtopics.map(nameOf)) === keys(defaults.default_subtopics);
  if (isSame) return;
  await changes.putRemoved([
    ...subtopics.map(({ id }) => ({ table: 'subtopics' as const, id })),
    ...themes.map(({ id }) => ({ table: 'themes' as const, id })),
  ]);
  await addDefaultThemes(changes, session.id, defaults);
}

/**
 * Gives a new library its first session, which follows the defaults for as long as the user has changed nothing.
 * A library that has nowhere to put a capture gets a place again.
 */
export function seedLibrary(defaults: Defaults): Command {
  return {
    async run(changes) {
      const { clock } = changes;
      if (clock.revision === 0) await startSession(changes, 'My research', defaults);
      else if (clock.revision === clock.seededAt) await replaceFirstThemes(changes, defaults);
      else return (await readActiveFiling(changes.tables)) ? undefined : mendActiveFiling(changes);
      changes.touchedSessionIds.clear();
      clock.seededAt = clock.revision;
    },
  };
}

export function newSession(name: string, defaults: Defaults): Command<Session> {
  return { label: 'New session', run: (changes) => startSession(changes, name, defaults) };
}

export function renameSession(id: string, name: string): Command {
  return { label: 'Rename session', run: (changes) => changes.update('sessions', [id], { name }) };
}

/** An archived session leaves the switcher. It is still searched, mirrored and backed up. */
export function setArchived(id: string, archived: boolean): Command {
  return {
    label: archived ? 'Archive session' : 'Unarchive session',
    run: (changes) => changes.update('sessions', [id], { archived: archived || undefined }),
  };
}

export function setHiddenFromAssistants(id: string, isHidden: boolean): Command {
  return {
    // Undo, pressed for something else, must not open a session to them again.
    run: (changes) => changes.update('sessions', [id], { hiddenFromAssistants: isHidden || undefined }),
  };
}

export function deleteSession(id: string): Command {
  return {
    label: 'Delete session',
    async bulk(tables) {
      const contents = await deletingContents(tables, 'sessions', [id]);
      // What is captured meanwhile must not go to the trash with it.
      return [{ run: (changes) => leaveClosedSession(changes, id) }, ...contents];
    },
    run: (changes) => changes.remove('sessions', [id]),
  };
}
