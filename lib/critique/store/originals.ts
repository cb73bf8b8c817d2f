import { everyRow } from '@/lib/store/queries/every-row';
import type { Original } from '@/lib/text/quotations/judge';
import { originalsOf } from '../draft/originals';

/** All that a quotation is checked against, from every session. */
export async function libraryOriginals(): Promise<Original[]> {
  return originalsOf(
    await everyRow('captures'),
    await everyRow('passages'),
    await everyRow('claims'),
    await everyRow('sources'),
  );
}
