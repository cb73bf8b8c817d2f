// Captures as they are pasted into a manuscript.
//
//   plain    “Naps help.” (Oak, 2019, p. 3)
//   pandoc   “Naps help.” [@oak2019naps, p. 3]
//   latex    ``Naps help.'' \cite[p.~3]{oak2019naps}

import { pagesOf } from '@/lib/documents/kinds';
import type { Capture } from '@/lib/model/capture';
import { mainTitle, type Source } from '@/lib/model/source';
import { authorYear, titleOf } from '@/lib/sources/citation';
import { citedWorksOf } from '@/lib/sources/cited-works';
import { yearOf } from '@/lib/sources/dates';
import { latexCite } from '@/lib/text/latex-text';
import { markdownBlock, markdownLine, pandocCitation } from '@/lib/text/markdown-text';
import { withStandIns } from './latex-preamble';
import { latexWords } from './latex-words';

export const CITATION_FORMS = ['plain', 'pandoc', 'latex'] as const;
export type CitationForm = (typeof CITATION_FORMS)[number];

export interface CitedQuote {
  capture: Capture;
  source?: Source;
  /** A region's image, as a data URL. */
  picture?: string;
}

export interface Clipping {
  text: string;
  /** Only the plain form has it: Obsidian and Overleaf would prefer it to the text, and undo the escapes. */
  html?: string;
  /** The cite keys that are in the text, as the library knows them. */
  keys: string[];
}

interface Syntax {
  escape(text: string): string;
  /** `pageWords` tell a formula from a page's own dollar signs. */
  inline(words: string, pageWords?: string): string;
  block(words: string, citation: string, pageWords?: string): string;
  /** Of a form that cites by key. */
  cite?(key: string, pages: string): string;
}

const spaced = (...parts: string[]): string => parts.filter(Boolean).join(' ');

const pastedLatex = (text: string, pageWords?: string): string => withStandIns(latexWords(text, pageWords));

const paragraphsIn = (words: string): string[] => words.split(/\n\s*\n/).map((paragraph) => paragraph.trim());

const SYNTAXES: Record<CitationForm, Syntax> = {
  plain: {
    escape: (text) => text,
    inline: (words) => `“${words}”`,
    // Plain text has no indent that survives a paste, so only the marks can show whose words these are.
    block: (words, citation) => spaced(`“${paragraphsIn(words).join('\n')}”`, citation),
  },
  pandoc: {
    escape: markdownBlock,
    inline: (words) => markdownLine(`“${words}”`),
    block: (words, citation) => spaced(markdownBlock(words, '> '), citation),
    cite: pandocCitation,
  },
  latex: {
    escape: pastedLatex,
    // An apostrophe at the end would join the closing mark.
    inline: (words, pageWords) => `\`\`${pastedLatex(words, pageWords).replace(/['’]$/, '$&\\/')}''`,
    block: (words, citation, pageWords) =>
      `\\begin{quote}\n${spaced(pastedLatex(words, pageWords), citation)}\n\\end{quote}`,
    cite: latexCite,
  },
};

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const htmlLines = (text: string): string => escapeHtml(text).replaceAll('\n', '<br>');

const HTML: Syntax = {
  escape: htmlLines,
  inline: (words) => `“${htmlLines(words)}”`,
  block(words, citation) {
    // Google Docs ignores a blockquote, and keeps a paragraph's margin.
    const opening = '<p style="margin-left:36pt">';
    const paragraphs = paragraphsIn(words).map(htmlLines);
    return `<blockquote style="margin:0">${opening}${spaced(paragraphs.join(`</p>${opening}`), citation)}</p></blockquote>`;
  },
};

/** APA's limit for a quotation that runs in with the text. Scripts without spaces are measured by their letters. */
const BLOCK_FROM = { words: 40, letters: 100 };

function isLong(words: string): boolean {
  const letters = words.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu)?.length ?? 0;
  return words.includes('\n') || words.split(/\s+/).length >= BLOCK_FROM.words || letters >= BLOCK_FROM.letters;
}

/** A work with no author is cited by its title. */
function plainCitation({ capture, source }: CitedQuote): string {
  const name = source
    ? authorYear({ ...source.csl, issued: undefined }) || mainTitle(titleOf(source))
    : capture.title || capture.url;
  const parts = [name, source && (yearOf(source.csl) ?? 'n.d.'), pagesOf(capture)].filter(Boolean);
  return parts.length > 0 ? `(${parts.join(', ')})` : '';
}

const keyOf = ({ source }: CitedQuote): string | undefined => source && citedWorksOf({ sources: [source] })[0]?.key;

function written(quote: CitedQuote, syntax: Syntax): string {
  const { capture, picture } = quote;
  const [words, key] = [capture.text.trim().replace(/\r\n?/g, '\n'), keyOf(quote)];
  const citation = key && syntax.cite ? syntax.cite(key, pagesOf(capture)) : syntax.escape(plainCitation(quote));
  if (capture.kind === 'region') {
    const image = syntax === HTML && picture?.startsWith('data:image/') && `<img src="${escapeHtml(picture)}" alt="">`;
    return image ? `${image}<br>${citation}` : spaced(syntax.escape('Image'), citation);
  }
  // Only a source's own words are set as a quotation.
  if (capture.modelWritten) return spaced(syntax.escape(`Written by a model: ${words}`), citation);
  if (capture.kind === 'note') return spaced(syntax.escape(words), quote.source ? citation : '');
  const pageWords = capture.anchor?.exact;
  return isLong(words) ? syntax.block(words, citation, pageWords) : spaced(syntax.inline(words, pageWords), citation);
}

export function writeCitedQuotes(quotes: CitedQuote[], form: CitationForm): Clipping {
  const syntax = SYNTAXES[form];
  const text = quotes.map((quote) => written(quote, syntax)).join('\n\n');
  if (syntax.cite) {
    const keys = quotes.flatMap((quote) => (keyOf(quote) && quote.source?.citeKey) || []);
    return { text, keys: [...new Set(keys)] };
  }
  // One short quote is no paragraph, so that it lands inside the sentence that is being written.
  const pieces = quotes.map((quote) => written(quote, HTML));
  const asParagraph = (piece: string): string => (piece.startsWith('<blockquote') ? piece : `<p>${piece}</p>`);
  return {
    text,
    html: `<meta charset="utf-8">${pieces.length > 1 ? pieces.map(asParagraph).join('') : pieces[0]}`,
    keys: [],
  };
}
