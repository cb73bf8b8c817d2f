import type { Draft } from '../draft';

export interface ShownParagraph {
  number: number;
  kind: 'prose' | 'heading' | 'quote';
  text: string;
}

const SIGNS = /\\([!-/:-@[-`{-~])|(\^\[)|\[([^[\]\\@]{0,60}@[^[\]\\]{1,2000})\]/g;

/** Some of a Word draft's Markdown for its author, who never typed `[@Oak2019]` or `^[`. */
export function shownWords(markdown: string): string {
  return markdown.replace(SIGNS, (_, escaped?: string, note?: string, cited = '') => {
    if (escaped) return escaped;
    return note ? ' [Note: ' : `(${cited.replace(/-@\p{L}+(?=\d)/gu, '').replace(/-?@(\p{L}+?)(?=\d|ND)/gu, '$1 ')})`;
  });
}

/** A text box has the number of the paragraph before it. */
export function shownParagraphs({ markdown, lines = [] }: Draft): ShownParagraph[] {
  return markdown.split('\n').flatMap((line, index) => {
    const margin = /^(?:[#|] |> ?| {4})?/.exec(line)?.[0] ?? '';
    const text = shownWords(line.slice(margin.length));
    const kind = margin === '# ' ? 'heading' : margin && margin !== '| ' ? 'quote' : 'prose';
    return text ? { number: lines[index] ?? 0, kind, text } : [];
  });
}
