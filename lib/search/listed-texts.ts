import type { Copy, KeptText } from '@/lib/model/copy';
import { groupBy } from '@/lib/model/group-by';
import { pageKey } from '@/lib/model/page-key';
import type { FiledSource } from '@/lib/model/passage';
import { oldestFirst } from '@/lib/model/time';
import { digest } from '@/lib/text/digest';
import type { ListedText } from './text-library';

/** One text for each copy: where two computers have each read it, the fuller. */
export function textsOfCopies(texts: KeptText[], copies: Copy[]): ListedText[] {
  const byFullness = texts.toSorted((a, b) => a.words - b.words || (a.id < b.id ? -1 : 1));
  const textOf = new Map(byFullness.map((text) => [text.copyId, text]));
  const bySource = groupBy(copies, ({ sourceId }) => sourceId);
  function isEarlier({ id, sourceId, url }: Pick<Copy, 'id' | 'sourceId' | 'url'>): boolean {
    const others = bySource.get(sourceId) ?? [];
    if (others.length < 2 || !url) return false;
    return oldestFirst(others.filter((other) => pageKey(other.url) === pageKey(url))).at(-1)?.id !== id;
  }
  return copies.flatMap(({ id, hash, type, url, title, sourceId, createdAt }) => {
    const text = textOf.get(id);
    const copy = { id, hash, type, url, title };
    return text?.words && sourceId
      ? { name: text.id, id: text.id, sourceId, createdAt, copy, isEarlier: isEarlier({ id, sourceId, url }) }
      : [];
  });
}

/** The hash of the file that holds a copy's text. */
export const fileOfText = ({ id }: Pick<ListedText, 'id'>): string => id.slice(-64);

/** A passage's words never change, so the ids of a file's passages tell whether its text has. */
export const nameOfFiledText = (id: string, passageIds: string[]): string => `${id} ${digest(passageIds.toSorted())}`;

export function textOfFiledSource(
  { id, sourceId, sessionId, createdAt }: FiledSource,
  passageIds: string[],
): ListedText {
  return { name: nameOfFiledText(id, passageIds), id, sourceId, sessionId, createdAt };
}
