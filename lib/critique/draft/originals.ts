import type { Capture } from '@/lib/model/capture';
import type { Claim } from '@/lib/model/claim';
import type { Passage } from '@/lib/model/passage';
import type { Source } from '@/lib/model/source';
import { shownTitle } from '@/lib/sources/citation';
import { gravestNotice } from '@/lib/sources/standing';
import type { Original } from '@/lib/text/quotations/judge';
import { fileStretches } from './file-stretches';

/**
 * A note is the user's own wording, and so is their turn in a chat, which may hold the very draft that is being checked.
 * Neither is a source's words. Captures come first, so that one is named wherever one fits.
 */
export function originalsOf(
  captures: Capture[],
  passages: Passage[] = [],
  claims: Claim[] = [],
  sources: Source[] = [],
): Original[] {
  const records = new Map(sources.map((source) => [source.id, source]));
  const noticeOf = (sourceId = ''): string | undefined => gravestNotice(records.get(sourceId))?.kind;
  const original =
    (kind: Original['kind']) =>
    (row: Capture | Passage): Original => {
      const { id, text, modelWritten, sourceId } = row;
      const title = shownTitle('title' in row ? row : { title: '' }, records.get(sourceId ?? ''));
      return { id, kind, text, modelWritten, sourceId, title, notice: noticeOf(sourceId) };
    };
  return [
    ...captures.filter(({ kind, modelWritten }) => kind === 'quote' || modelWritten).map(original('capture')),
    ...fileStretches(passages.filter(({ kind }) => kind === 'chunk')).map(original('passage')),
    ...passages.filter(({ kind, modelWritten }) => kind !== 'chunk' && modelWritten).map(original('passage')),
    // Only the selection that a claim was made from, and not its rewording.
    ...claims.flatMap(({ id, origin, sourceId }) =>
      origin
        ? {
            id,
            kind: 'claim' as const,
            text: origin.text,
            modelWritten: !!origin.modelWritten,
            sourceId,
            notice: noticeOf(sourceId),
          }
        : [],
    ),
  ];
}

/** Each distinct title, as the text of an original that has it. */
export function titlesOf(originals: Original[]): Original[] {
  const byTitle = new Map(originals.map((original) => [original.title, original]));
  return [...byTitle].flatMap(([text, original]) => (text ? { ...original, text } : []));
}
