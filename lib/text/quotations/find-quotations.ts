// Finds what a draft presents as quoted: words between marks, and block quotations less the citation that ends them.
// The line "> Naps help. (Smith, 2020)" gives the quotation "Naps help.", with the citation as its tail.
import type { Span } from '../fold';
import { type Block, isSignature } from './blocks';
import { findMarked, type QuotedSpan } from './marks';
import { AUTHOR_WORD, CITATION, LINK, proseOnly } from './markup';

/** Its span is in its block, without its marks. */
export interface Quotation extends Span {
  /** As the draft has it, without its marks. */
  text: string;
  /** Counted from 1. */
  line: number;
  /** The draft's own words just before it. */
  lead?: string;
  /** What follows and seems to be a citation or the draft's own words, but may be more of the quotation. */
  tail?: string;
  /** It may be no quotation at all, so it is reported only if the library knows it. */
  isDoubtful?: boolean;
  /** It is set off from the text, and no marks say where it begins. */
  isBlock?: boolean;
  /** Those within it. */
  inner?: Quotation[];
}

const LEAD_LENGTH = 40;
/** Each level of nesting would be read again. */
const MAX_INNER = 50;
/** No citation is longer. */
const TAIL_LENGTH = 1200;
const SIGNAL = String.raw`(?:(?:see|also|cf\.|e\.g\.|vgl\.|as|from|adapted|emphasis|added|nach|apud|(?:quoted|cited|qtd\.) in|zit\. n(?:\.|ach)|cité (?:par|dans))[,;]? ){0,3}`;
const TITLE = '[*_“"„«‘][^()*_“”"„«»‘]{1,120}[*_”"“»’]';
const NO_AUTHOR = String.raw`(?:Study|Experiment|Trial|Group|Wave|Phase|Only|Except|Not|\p{Lu} \d)\b`;
const AUTHORS = `(?!${NO_AUTHOR})(?:(?:${AUTHOR_WORD}|${TITLE})[,:;/]? ?${SIGNAL}){1,16}`;
const PLACE = String.raw`(?:pp?|S)\. ?[\divx]|n\.d\.|o\. ?J\.|\[?\d{4}(?!\d)`;
/** A citation that stands before the full stop, with another after that, is a part of the quoted sentence. */
const NOT_QUOTED = String.raw`(?!\.\s{0,4}(?:\(|\[(?!\^)))`;
/** Only names come before its year or page. */
const REFERENCE = String.raw`\(${SIGNAL}(?:${AUTHORS}(?:${PLACE}|\d+(?!\.?\d)|paras?\.|chap\.|personal communication)|(?:${PLACE})(?! \p{Ll}{3})|[Ii]bid|[Ee]bd\.)[^()=]{0,120}\)${NOT_QUOTED}`;
/** A page alone, or an author who is named in the sentence, can only follow the end of one. */
const AFTER_SENTENCE = String.raw`(?<=[.!?"”»\n]\s{0,4})(?:${LINK}|\(\d{1,4}(?:[–-]\d{1,4})?\)|@\S{1,200}(?: \[[^\]\[]{1,80}\])?)`;
const CITED = new RegExp(
  String.raw`(?:\s{0,4}(?:${CITATION}|\(${LINK}[^()]{0,40}\)|${AFTER_SENTENCE}|<https?:[^>]+>|${REFERENCE}|\[\d+(?:[,–-] ?\d+)*\]${NOT_QUOTED})\.?){1,4}\s*$`,
  'u',
);
const DASH_AFTER_SENTENCE = /(?<=[.!?。"”»*_])\s+(?:[—–―]|--?)(?=([^\n]{1,120})$)/g;
const CALLOUT = /^\s*\[!(\w+)\].*/;
const CODE = /[;{}]\s*$|\w\(|\s=\s|^\s*[$#]/m;

const countLines = (text: string): number => text.split('\n').length - 1;

function inlineQuotations({ text, line }: Pick<Block, 'text' | 'line'>, continues = false, offset = 0): Quotation[] {
  // TeX's marks would be taken for code.
  const prose = proseOnly(text.replace(/``([^`]{1,2000}?)''/g, ' “$1” '));
  const quotations: Quotation[] = [];
  let outer: (QuotedSpan & { inner: Quotation[] }) | undefined;
  let [counted, lineAt] = [0, line];
  for (const marked of findMarked(prose)) {
    const { start, end, laterEnd, isUnclosed } = marked;
    lineAt += countLines(text.slice(counted, start));
    counted = start;
    // A quotation of several paragraphs opens each, and closes only the last.
    const isDoubtful = isUnclosed && !continues;
    const written = text.slice(start, end).replace(/\\$/, '');
    const words = isDoubtful ? (written.split(/(?<=[.!?。])\s|["“„«]/, 1)[0] ?? '') : written;
    const quotation = {
      text: words.trim(),
      start: offset + start,
      end: offset + start + words.length,
      line: lineAt,
      lead: text.slice(Math.max(0, start - 1 - LEAD_LENGTH), start - 1),
      tail: laterEnd ? text.slice(end, laterEnd) : undefined,
      isDoubtful,
      inner: [],
    };
    if (outer && start < outer.end) {
      if (outer.inner.length < MAX_INNER) outer.inner.push(quotation);
    } else {
      quotations.push(quotation);
      if (!isDoubtful) outer = { ...marked, inner: quotation.inner };
    }
  }
  return quotations;
}

/** The citations or the signature that a block ends with. */
function citedAtEnd(text: string): string {
  const end = text.slice(-TAIL_LENGTH);
  const dash = [...end.matchAll(DASH_AFTER_SENTENCE)].find(([, words]) => isSignature(`—${words}`));
  return dash ? end.slice(dash.index) : (CITED.exec(end)?.[0] ?? '');
}

function blockQuotation(block: Block): Quotation[] {
  const callout = CALLOUT.exec(block.text)?.[1];
  if (callout && !/^(quote|cite)$/i.test(callout)) return inlineQuotations(block);
  const whole = block.text.replace(CALLOUT, '').trim();
  const start = block.text.lastIndexOf(whole);
  const line = block.line + countLines(block.text.slice(0, start));
  const lastBreak = whole.lastIndexOf('\n');
  const signed = lastBreak > 0 && isSignature(whole.slice(lastBreak + 1)) ? whole.slice(0, lastBreak).trimEnd() : whole;
  const cited = citedAtEnd(signed);
  const text = signed.slice(0, signed.length - cited.length) || signed;
  const inner = inlineQuotations({ text, line }, false, start);
  const [first] = inner;
  // A block that opens with a mark of its own is quoting only as far as that mark closes.
  if (first && !first.isDoubtful && /^[*_\s]*$/.test(first.lead ?? '') && first.text.length > text.length / 2) {
    const end = whole.indexOf(first.text) + first.text.length;
    return [{ ...first, isBlock: true, tail: whole.slice(end).replace(/^\s*\S$/, '') }, ...inner.slice(1)];
  }
  return [{ text, line, start, end: start + text.length, isBlock: true, tail: whole.slice(text.length), inner }];
}

/** Code in Markdown, but a block quotation or an ordinary paragraph in plain text. */
function indentedQuotations(block: Block): Quotation[] {
  if (CODE.test(block.text) && !/[.!?]["”’]?\s*$/.test(block.text)) return [];
  const inline = inlineQuotations(block);
  return inline.length > 0 ? inline : blockQuotation(block).map((quotation) => ({ ...quotation, isDoubtful: true }));
}

/** Every quotation in a block of Markdown or plain text, in order. One may go on in the `next`. */
export function findQuotations(block: Block, next?: Block): Quotation[] {
  const quotations =
    block.kind === 'prose'
      ? inlineQuotations(block, /^\s*["“„«]/.test(next?.text ?? ''))
      : (block.kind === 'quote' ? blockQuotation : indentedQuotations)(block);
  return quotations.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}
