import type { Layer } from '@/lib/board/own-board';
import { type Change, changeSchema } from '@/lib/model/change';
import { type Session, sessionSchema } from '@/lib/model/filing';

const STORE = 'rows';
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

/** A row each, so that a drag costs the same on any board. It rejects if the browser has no room. */
export async function keepChanges(session: Session, layer: Layer, changes: Change[]): Promise<void> {
  const store = await rows('readwrite');
  store.put(session, LAST_SESSION);
  for (const change of changes) {
    const key = [session.id, layer, change.table, change.id];
    if (change.row) store.put(change, key);
    else store.delete(key);
  }
  await new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = () => reject(store.transaction.error);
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
