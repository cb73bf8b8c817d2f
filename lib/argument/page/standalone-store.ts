import { signal } from '@preact/signals';
import { type Change, changeSchema } from '@/lib/model/change';
import { type Session, sessionSchema } from '@/lib/model/filing';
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
  timer = setTimeout(flush, document.hidden ? 0 : delay);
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

export async function lastSession(): Promise<Session | undefined> {
  return sessionSchema.safeParse(await resultOf((await rows('readonly')).get(LAST_SESSION))).data;
}
