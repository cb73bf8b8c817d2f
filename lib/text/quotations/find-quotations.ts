// Finds what a draft presents as quoted: words between marks, and block quotations less the citation that ends them.
// The line "> Naps help. (Smith, 2020)" gives the quotation "Naps help.", with the citation as its tail.
import { ATTRIBUTION, type Block, blocksOf } from './blocks';
import { findMarked, type QuotedSpan } from './marks';
import { CITATION, LINK, proseOnly } from './markup';

export interface Quotation {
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
  /** Those within it. */
  inner?: Quotation[];
}

const LEAD_LENGTH = 40;
/** Each level of nesting would be read again. */
const MAX_INNER = 50;
/** No citation is longer. */
const TAIL_LENGTH = 1200;
const REFERENCE = String.raw`\((?=[^()]*(?:\p{Lu}|\bpp?\.))[^()]{0,120}(?:\b\d{4}[a-z]?\b|\bpp?\. ?\d|n\.d\.|[Ii]bid|\p{Lu}\p{L}+,? \d)[^()]{0,40}\)`;
const CITED = new RegExp(
  String.raw`(?:\s{0,4}(?:${CITATION}|\(${LINK}[^()]{0,40}\)|(?<=[.!?"”»\n]\s{0,4})${LINK}|<https?:[^>]+>|${REFERENCE}|\[\d+(?:[,–-] ?\d+)*\])\.?){1,4}\s*$|(?<=[.!?。"”»*_])\s+(?:[—–―]|--?)\s*[\p{Lu}[*_][^\n]{0,120}$`,
  'u',
);
const CALLOUT = /^\s*\[!(\w+)\].*/;
const CODE = /[;{}]\s*$|\w\(|\s=\s|^\s*[$#]/m;

const countLines = (text: string): number => text.split('\n').length - 1;

function inlineQuotations({ text, line }: Pick<Block, 'text' | 'line'>, continues = false): Quotation[] {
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
    const quotation = {
      text: (isDoubtful ? (written.split(/(?<=[.!?。])\s|["“„«]/, 1)[0] ?? '') : written).trim(),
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

function blockQuotation(block: Block): Quotation[] {
  const callout = CALLOUT.exec(block.text)?.[1];
  if (callout && !/^(quote|cite)$/i.test(callout)) return inlineQuotations(block);
  const body = block.text.replace(CALLOUT, '');
  const whole = body.trim();
  const line = block.line + countLines(body.slice(0, body.indexOf(whole)));
  const lastBreak = whole.lastIndexOf('\n');
  const signed =
    lastBreak > 0 && ATTRIBUTION.test(whole.slice(lastBreak + 1)) ? whole.slice(0, lastBreak).trimEnd() : whole;
  const cited = CITED.exec(signed.slice(-TAIL_LENGTH))?.[0] ?? '';
  const text = signed.slice(0, signed.length - cited.length) || signed;
  const inner = inlineQuotations({ text, line });
  const [first] = inner;
  // A block that opens with a mark of its own is quoting only as far as that mark closes.
  if (first && !first.isDoubtful && /^[*_\s]*$/.test(first.lead ?? '') && first.text.length > text.length / 2) {
    const end = whole.indexOf(first.text) + first.text.length;
    return [{ ...first, tail: whole.slice(end).replace(/^\s*\S$/, '') }, ...inner.slice(1)];
  }
  return [{ text, line, tail: whole.slice(text.length), inner }];
}

/** Code in Markdown, but a block quotation or an ordinary paragraph in plain text. */
function indentedQuotations(block: Block): Quotation[] {
  if (CODE.test(block.text) && !/[.!?]["”’]?\s*$/.test(block.text)) return [];
  const inline = inlineQuotations(block);
  return inline.length > 0 ? inline : blockQuotation(block).map((quotation) => ({ ...quotation, isDoubtful: true }));
}

/** Every quotation in Markdown or plain text, inline or block, in the order of the draft. */
export function findQuotations(draft: string): Quotation[] {
  const blocks = blocksOf(draft);
  return blocks
    .flatMap((block, index) => {
      if (block.kind === 'quote') return blockQuotation(block);
      if (block.kind === 'indented') return indentedQuotations(block);
      return inlineQuotations(block, /^\s*["“„«]/.test(blocks[index + 1]?.text ?? ''));
    })
    .filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
}
