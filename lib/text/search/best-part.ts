import { termsOf } from './keyword-index';

/** Of a text too long to send whole, the stretch that holds most of a question's words. It cuts no word in two. */
export function bestPart(text: string, question: string, length: number): string {
  if (text.length <= length) return text;
  const wanted = new Set(termsOf(question));
  let best = { start: 0, matched: 0 };
  for (let start = 0; start < text.length; start += Math.ceil(length / 2)) {
    const matched = new Set(termsOf(text.slice(start, start + length)).filter((term) => wanted.has(term))).size;
    if (matched > best.matched) best = { start, matched };
  }
  const end = best.start + length;
  let part = text.slice(best.start, end).toWellFormed();
  if (best.start > 0) part = `… ${part.replace(/^\S{0,40}\s+/, '')}`;
  return end < text.length ? `${part.replace(/\s\S{0,40}$/, '')} …` : part;
}
