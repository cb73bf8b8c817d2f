import type { Anchor } from '@/lib/model/anchor';
import type { Wording } from '@/lib/model/capture';
import type { Locator } from '@/lib/model/locator';
import { APART, locatorOfSpan, placesOf, type TextPlace, type WholeText } from '@/lib/model/whole-text';
import type { Span } from '@/lib/text/fold';
import { sentencesOver } from '@/lib/text/sentences';
import type { ListedText } from './text-library';

/** Some whole sentences of a text, with all that showing, opening or capturing them needs. */
export interface FoundWords extends Pick<ListedText, 'sourceId' | 'copy'>, Required<Pick<Wording, 'context'>> {
  /** The same for the same words of one text. */
  id: string;
  textId: string;
  text: string;
  locator: Locator;
  anchor: Pick<Anchor, 'exact' | 'prefix' | 'suffix'>;
  /** Where they are of a copy that a later one has followed: when it was made. */
  earlierAt?: string;
  /** Where they are of an imported file or a saved conversation. */
  passage?: TextPlace['passage'];
}

const ANCHOR_CONTEXT = 32;

export function wordsAt(listed: ListedText, whole: WholeText, { start, end }: Span): FoundWords {
  const { text } = whole;
  const [place] = placesOf(whole, { start, end });
  const stretchBefore = (from: number): string => text.slice(Math.max(0, from), start).split(APART).at(-1) ?? '';
  const stretchAfter = (to: number): string => text.slice(end, to).split(APART)[0] ?? '';
  const neighbours = sentencesOver(text, { start: Math.max(0, start - 3), end: Math.min(text.length, end + 3) });
  const exact = text.slice(start, end);
  return {
    id: `${listed.id} ${start}`,
    textId: listed.id,
    sourceId: listed.sourceId,
    copy: listed.copy,
    earlierAt: listed.isEarlier ? listed.createdAt : undefined,
    passage: place?.passage,
    text: exact,
    locator: locatorOfSpan(whole, { start, end }),
    anchor: {
      exact,
      prefix: stretchBefore(start - ANCHOR_CONTEXT).toWellFormed(),
      suffix: stretchAfter(end + ANCHOR_CONTEXT).toWellFormed(),
    },
    context: {
      before: stretchBefore(neighbours[0]?.start ?? start).trim(),
      after: stretchAfter(neighbours.at(-1)?.end ?? end).trim(),
      ...(place?.heading && { heading: place.heading }),
    },
  };
}

/** A summary or a turn of a conversation can be found, but is no source's wording. */
export const isQuotable = ({ passage }: Pick<FoundWords, 'passage'>): boolean => !passage || passage.kind === 'chunk';
