import { groupBy } from '@/lib/model/group-by';
import { locatorFields } from '@/lib/model/locator-fields';
import type { Passage } from '@/lib/model/passage';
import { SENTENCE_END } from '@/lib/text/split-text';

const endsOf = (text: string): number[] =>
  Array.from(`${text} `.matchAll(SENTENCE_END), ({ 0: mark, index }) => index + mark.length);

const unfinishedEnd = (text: string): string => text.slice(endsOf(text).at(-1) ?? 0);
const firstSentence = (text: string): string => text.slice(0, endsOf(text)[0]);

function follows(earlier: Passage, later: Passage): boolean {
  const pageOf = ({ locator }: Passage): number => locatorFields(locator).page ?? 0;
  return later.order === earlier.order + 1 && pageOf(later) - pageOf(earlier) <= 1;
}

function stretchesOfFile(chunks: Passage[]): { single: Passage; double?: Passage }[] {
  const ordered = chunks.toSorted((a, b) => a.order - b.order);
  const isJoined = ordered.map((chunk, index) => index > 0 && follows(ordered[index - 1] as Passage, chunk));
  const textAt = (index: number): string => ordered[index]?.text ?? '';
  const before = (index: number): string => (isJoined[index] ? unfinishedEnd(textAt(index - 1)) : '');
  const after = (index: number): string =>
    isJoined[index + 1] && unfinishedEnd(textAt(index)) ? firstSentence(textAt(index + 1)) : '';
  return ordered.map((chunk, index) => {
    const upTo = (last: number): Passage => {
      const texts = ordered.slice(index, last + 1).map(({ text }) => text);
      return { ...chunk, text: [before(index), ...texts, after(last)].join(' ').trim() };
    };
    return { single: upTo(index), double: isJoined[index + 1] ? upTo(index + 1) : undefined };
  });
}

/**
 * A file is cut into passages where its writer made no cut: within a quotation, or between a negation and what it
 * denies. So this gives each passage in whole sentences, and after those each together with the next.
 */
export function fileStretches(chunks: Passage[]): Passage[] {
  const stretches = [...groupBy(chunks, ({ filedSourceId }) => filedSourceId).values()].flatMap(stretchesOfFile);
  return [...stretches.map(({ single }) => single), ...stretches.flatMap(({ double }) => double ?? [])];
}
