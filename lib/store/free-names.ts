import { nameKey, type Subtopic, type Theme } from '@/lib/model/filing';
import { MAX_NAME_LENGTH } from '@/lib/model/limits';
import type { Rows, TableName } from '@/lib/model/tables';
import type { Changes } from './changes';

/** A theme or subtopic that comes back is numbered if its name has been taken, since exports know it by name alone. */
export async function withFreeNames(
  { tables }: Changes,
  table: TableName,
  rows: Rows[TableName][],
): Promise<Rows[TableName][]> {
  if (table !== 'themes' && table !== 'subtopics') return rows;
  const places = rows as (Theme | Subtopic)[];
  const keyOf = (place: Theme | Subtopic, name = place.name): string =>
    `${'themeId' in place ? place.themeId : place.sessionId}/${nameKey(name)}`;
  const sessionIds = new Set(places.map(({ sessionId }) => sessionId));
  const live = await Promise.all([...sessionIds].map((sessionId) => tables[table].where({ sessionId }).toArray()));
  const taken = new Set(live.flat().map((place) => keyOf(place)));
  return places.map((place) => {
    let { name } = place;
    for (let number = 2; taken.has(keyOf(place, name)); number += 1) {
      name = `${place.name.slice(0, MAX_NAME_LENGTH - ` ${number}`.length)} ${number}`;
    }
    taken.add(keyOf(place, name));
    return { ...place, name };
  });
}
