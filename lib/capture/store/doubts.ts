import type { Capture, Doubt } from '@/lib/model/capture';
import { locatorFields } from '@/lib/model/locator-fields';
import { database } from '@/lib/store/database';

/** From every session, a source at a time and in the order of its pages. */
export async function doubtedCaptures(): Promise<Capture[]> {
  const captures = await database.captures.orderBy('doubt').toArray();
  const pageOf = ({ locator }: Capture): number => locatorFields(locator).page ?? 0;
  return captures.sort(
    (a, b) => a.title.localeCompare(b.title) || pageOf(a) - pageOf(b) || (a.createdAt < b.createdAt ? -1 : 1),
  );
}

export function countDoubted(doubt?: Doubt): Promise<number> {
  return (doubt ? database.captures.where({ doubt }) : database.captures.orderBy('doubt')).count();
}
