import type { Grounding } from '@/lib/model/critique/critique';
import type { Streamed } from '../stream-reply';

type Reply = Pick<Streamed<unknown>, 'text' | 'grounding'>;

/** Nothing where no source came back, although a search may have run. */
export function groundingOf({ grounding }: Reply): Grounding | undefined {
  const sources = (grounding?.groundingChunks ?? []).flatMap(({ web }) =>
    web && /^https?:\/\//.test(web.uri) ? { url: web.uri, title: web.title ?? web.uri } : [],
  );
  return sources.length > 0 ? { sources, suggestions: grounding?.searchEntryPoint?.renderedContent } : undefined;
}

/** Whether a source supports the stretch of the reply in which this note stands. Google counts in bytes of UTF-8. */
export function isGrounded({ text, grounding }: Reply, note: string): boolean {
  const written = JSON.stringify(note).slice(1, -1);
  const place = text.indexOf(written);
  if (place < 0 || !written) return false;
  const bytesOf = (some: string): number => new TextEncoder().encode(some).length;
  const start = bytesOf(text.slice(0, place));
  return (grounding?.groundingSupports ?? []).some(({ segment, groundingChunkIndices }) => {
    if (!segment || !groundingChunkIndices?.some((index) => grounding?.groundingChunks?.[index]?.web)) return false;
    // Offsets start again in each part of a reply, so a segment's own text is the better guide.
    const found = segment.text ? text.indexOf(segment.text) : -1;
    const from = found < 0 ? (segment.startIndex ?? 0) : bytesOf(text.slice(0, found));
    const to = found < 0 ? (segment.endIndex ?? 0) : from + bytesOf(segment.text ?? '');
    return from < start + bytesOf(written) && start < to;
  });
}
