import { StoredTexts } from '@/lib/search/store/stored-texts';
import { everyRow, fromEveryRow } from '@/lib/store/queries/every-row';
import { type CheckedLibrary, savedInCapture, savedInClaim } from '../draft/originals';

/** All that a draft is checked against, from every session. */
export async function checkedLibrary(): Promise<CheckedLibrary> {
  const texts = new StoredTexts();
  const [captures, claims, sources] = await Promise.all([
    fromEveryRow('captures', savedInCapture),
    everyRow('claims'),
    everyRow('sources'),
    texts.complete(),
  ]);
  return { saved: [...captures, ...claims.flatMap(savedInClaim)], sources, texts: texts.library };
}
