import { signal } from '@preact/signals';
import { z } from 'zod';
import { type Change, changeSchema } from '@/lib/model/change';
import { type Session, sessionSchema } from '@/lib/model/filing';
import { BOARD_TABLES } from '../board/document';
import type { Layer } from '../board/own-board';

const STORE = 'rows';
const PAINT_MS = 50;
/** So many rows are a session that has just arrived, whose canvas takes several frames to open. */
const MANY_ROWS = 500;
const OPENING_MS = 500;
const LAST_SESSION = 'last-session';

const resultOf = <Result>(request: IDBRequest<Result>): Promise<Result> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let opening: Promise<IDBDatabase> | undefined;

async function rows(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  if (!opening) {
    const request = indexedDB.open('argus-promptboard');
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    opening = resultOf(request);
  }
  return (await opening).transaction(STORE, mode).objectStore(STORE);
}

/** Some change could not be stored, and lasts only as long as the page. */
export const isUnsaved = signal(false);

/** The latest state of each row that is not on disk yet. A row each, so a drag costs the same on any board. */
const unwritten = new Map<string, { key: IDBValidKey; value?: Change | Session }>();
let timer: ReturnType<typeof setTimeout> | undefined;

/** Each tab names the rows that it has stored, and the others read those anew. */
const otherTabs = new BroadcastChannel('argus-promptboard');

/** All or nothing: what a board was told must never be stored without the nodes that it led to. */
async function flush(): Promise<void> {
  clearTimeout(timer);
  if (unwritten.size === 0) return;
  try {
    const store = await rows('readwrite');
    const written = [...unwritten];
    for (const [, { key, value }] of written) {
      if (value) store.put(value, key);
      else store.delete(key);
    }
    await new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = () => reject(store.transaction.error);
      store.transaction.commit();
    });
    for (const [name, entry] of written) if (unwritten.get(name) === entry) unwritten.delete(name);
    isUnsaved.value = false;
    otherTabs.postMessage(written.map(([, { key }]) => key));
  } catch {
    isUnsaved.value = true;
  }
}

function keep(key: IDBValidKey, value?: Change | Session): void {
  unwritten.set(JSON.stringify(key), { key, value });
}

/** After the paint, which a thousand rows would otherwise hold up. */
function flushSoon(): void {
  clearTimeout(timer);
  const delay = unwritten.size > MANY_ROWS ? OPENING_MS : PAINT_MS;
  // A hidden tab's timers run late, when the tab in front may have changed the same rows.
  if (document.hidden) queueMicrotask(flush);
  else timer = setTimeout(flush, delay);
}

export function keepChanges(sessionId: string, layer: Layer, changes: Change[]): void {
  for (const change of changes) keep([sessionId, layer, change.table, change.id], change.row && change);
  flushSoon();
}

export function keepLastSession(session: Session): void {
  keep(LAST_SESSION, session);
  flushSoon();
}

/** A closing page runs no more timers. Leaving a field saves what was typed in it. */
export function flushBeforeLeaving(): void {
  addEventListener('pagehide', flush);
  addEventListener('beforeunload', (event) => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    void flush();
    if (isUnsaved.peek()) event.preventDefault();
  });
}

/** Every local file shares this store, so what comes out of it is checked. */
export async function keptChanges(sessionId: string, layer: Layer): Promise<Change[]> {
  const found = await resultOf(
    (await rows('readonly')).getAll(IDBKeyRange.bound([sessionId, layer], [sessionId, layer, []])),
  );
  return found.flatMap((change) => changeSchema.safeParse(change).data ?? []);
}

const rowKeySchema = z.tuple([z.string(), z.enum(['document', 'told']), z.enum(BOARD_TABLES), z.string()]);
export type StoredRowKey = z.infer<typeof rowKeySchema>;

export function onStoredElsewhere(listener: (keys: StoredRowKey[]) => void): void {
  otherTabs.onmessage = ({ data }) =>
    listener([data].flat().flatMap((key) => (rowKeySchema.safeParse(key).success ? [key] : [])));
}

/** The rows as they are stored now, but for those that this tab is about to write over. */
export async function storedChanges(keys: StoredRowKey[]): Promise<{ key: StoredRowKey; change: Change }[]> {
  const store = await rows('readonly');
  const found = await Promise.all(keys.map((key) => resultOf(store.get(key))));
  return keys.flatMap((key, index) => {
    const [, , table, id] = key;
    const change = found[index] === undefined ? { table, id } : changeSchema.safeParse(found[index]).data;
    return change && !unwritten.has(JSON.stringify(key)) ? [{ key, change }] : [];
  });
}

export async function lastSession(): Promise<Session | undefined> {
  return sessionSchema.safeParse(await resultOf((await rows('readonly')).get(LAST_SESSION))).data;
}
