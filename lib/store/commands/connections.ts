import type { Connection, Relation } from '@/lib/model/connection';
import { newId } from '@/lib/model/ids';
import { Refusal } from '@/lib/model/refusal';
import { now } from '@/lib/model/time';
import type { Changes } from '../changes';
import type { Command } from '../commit';

type Ends = Pick<Connection, 'fromId' | 'toId'>;

/** The same ends and relation twice make one connection. */
export async function ensureConnection(changes: Changes, wanted: Ends & Relation): Promise<Connection> {
  const { fromId, toId, relationship, label } = wanted;
  if (fromId === toId) throw new Refusal('A capture cannot be connected to itself.');
  const [from, to] = await changes.tables.captures.bulkGet([fromId, toId]);
  if (!from || !to) throw new Refusal(`There is no capture with the id ${from ? toId : fromId}.`);
  if (from.sessionId !== to.sessionId) throw new Refusal('Only captures of one session can be connected.');

  const existing = (await changes.tables.connections.where('fromId').equals(fromId).toArray()).find(
    (other) => other.toId === toId && other.relationship === relationship && other.label === label,
  );
  if (existing) return existing;
  const connection = { ...wanted, id: newId('conn'), sessionId: from.sessionId, createdAt: now() };
  await changes.put('connections', connection);
  return connection;
}

export function connect(wanted: Ends & Relation): Command<Connection> {
  return { label: 'Connect', run: (changes) => ensureConnection(changes, wanted) };
}
