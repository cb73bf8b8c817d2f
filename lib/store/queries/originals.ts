import { type Original, originalsOf } from '@/lib/model/quotations/originals';
import { everyRow } from './every-row';

/** All that a quotation is checked against, from every session. */
export async function libraryOriginals(): Promise<Original[]> {
  return originalsOf(await everyRow('captures'), await everyRow('passages'), await everyRow('claims'));
}
