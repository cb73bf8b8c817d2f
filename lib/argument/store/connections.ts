import type { Connection, Relation } from '@/lib/model/connection';
import { newId } from '@/lib/model/ids';
import { now } from '@/lib/model/time';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { Refusal } from '@/lib/text/refusal';

type Ends = Pick<Connection, 'fromId' | 'toId'>;

async function findAlike({ tables }: Changes, wanted: Ends & Relation): Promise<Connection | undefined> {
  return (await tables.connections.where('fromId').equals(wanted.fromId).toArray()).find(
    ({ toId, relationship, label }) =>
      toId === wanted.toId && relationship === wanted.relationship && label === wanted.label,
  );
}

/** The same ends and relation twice make one connection. */
export async function ensureConnection(changes: Changes, wanted: Ends & Relation): Promise<Connection> {
  const { fromId, toId } = wanted;
  if (fromId === toId) throw new Refusal('A capture cannot be connected to itself.');
  const [from, to] = await changes.tables.captures.bulkGet([fromId, toId]);
  if (!from || !to) throw new Refusal(`There is no capture with the id ${from ? toId : fromId}.`);
  if (from.sessionId !== to.sessionId) throw new Refusal('Only captures of one session can be connected.');

  const existing = await findAlike(changes, wanted);
  if (existing) return existing;
  const connection = { ...wanted, id: newId('conn'), sessionId: from.sessionId, createdAt: now() };
  await changes.put('connections', connection);
  return connection;
}

export function connect(wanted: Ends & Relation): Command<Connection> {
  return { label: 'Connect', run: (changes) => ensureConnection(changes, wanted) };
}

/** An edit that would repeat another connection leaves only that one. */
async function edit(changes: Changes, edited: Connection): Promise<void> {
  const duplicate = await findAlike(changes, edited);
  if (!duplicate) await changes.put('connections', edited);
  else if (duplicate.id !== edited.id) await changes.remove('connections', [edited.id]);
}

export function changeRelation(id: string, { relationship, label }: Relation): Command {
  return {
    label: 'Change connection',
    run: async (changes) => edit(changes, { ...(await changes.require('connections', id)), relationship, label }),
  };
}

export function reverseConnection(id: string): Command {
  return {
    label: 'Reverse connection',
    async run(changes) {
      const connection = await changes.require('connections', id);
      await edit(changes, { ...connection, fromId: connection.toId, toId: connection.fromId });
    },
  };
}

export function removeConnection(id: string): Command {
  return { label: 'Remove connection', run: (changes) => changes.remove('connections', [id]) };
}
