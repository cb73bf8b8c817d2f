import type { Exchange } from '@/lib/model/answer';
import { database } from '../database';

/** The end of a theme's chat, oldest first. */
export async function chatOf(themeId: string, limit: number): Promise<Exchange[]> {
  const all = database.exchanges.where('[themeId+createdAt]').between([themeId, ''], [themeId, '\uffff']);
  return (await all.reverse().limit(limit).toArray()).reverse();
}
