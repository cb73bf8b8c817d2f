// Divides a draft in Markdown or plain text into paragraphs, block quotations and indented blocks, each with its line
// number. Code fences, comments and front matter are blanked, and not removed, so that lines keep their numbers.
// "Intro", an empty line and "> Naps help." give prose at line 1 and a quote at line 3.
import { AUTHOR_WORD } from './markup';

/** A paragraph of a draft. `text` has one line for each of the draft's, from `line` on. */
export interface Block {
  kind: 'prose' | 'quote' | 'indented';
  line: number;
  text: string;
}

const QUOTED = /^[ \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(?:>[ \t]?)+/;
const FENCE = /^[ \t]*(`{3,}(?=[^`]*$)|~{3,})/;
const OWN_BLOCK = /^[ \t]*(?:#{1,6}\s|[-*+]\s|\d{1,3}[.)]\s|\|)/;
const INDENTED = /^(?: {4}|\t)/;
const FRONT_MATTER = /^---\n(?=[\w-]+:)[\s\S]*?\n(?:---|\.\.\.)$/my;
/** How a line opens that may say whom a block quotation is from. */
export const ATTRIBUTION = /^[ \t*_]*(?:[—–―]|--(?!-)|(?:Source|From|Quelle|Fuente)\s?:|<cite>)/;
const NAMES = `${AUTHOR_WORD}(?:[ /]${AUTHOR_WORD}){0,12}`;
/** After a dash: a title, a link, a citation, or names that no sentence goes on from. */
const SIGNED = new RegExp(
  String.raw`^\s*(?:[[(@*_<“"„«]|https?:|(?![a-z]+ [a-z])${NAMES}[*_]*(?:\s*$|,? ?[\d([*_“"„«^]|, (?:\P{Ll}|pp?\.|eds?\.|in ))|\p{Lu}\S{0,40} ${NAMES}, )`,
  'u',
);

/** Whether a line says whom a block quotation is from. A dash can as well lead to more of its words. */
export function isSignature(line: string): boolean {
  const opening = ATTRIBUTION.exec(line)?.[0];
  return !!opening && (/[:>]$/.test(opening) || SIGNED.test(line.slice(opening.length, opening.length + 300)));
}

const blanked = (text: string): string => text.replace(/[^\n]+/g, '');

/** A fence that never closes hides nothing, so that a stray one cannot keep the rest of a draft from being checked. */
function withoutFences(lines: string[]): string[] {
  const shown = [...lines];
  let opening: { index: number; fence: string } | undefined;
  for (const [index, line] of lines.entries()) {
    const fence = FENCE.exec(line)?.[1];
    if (!fence) continue;
    if (!opening) opening = { index, fence };
    else if (fence.startsWith(opening.fence) && line.trim() === fence) {
      shown.fill('', opening.index, index + 1);
      opening = undefined;
    }
  }
  return shown;
}

export function blocksOf(draft: string): Block[] {
  const text = draft
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(new RegExp(FRONT_MATTER), blanked)
    .replace(/(?<![\\`])<!--(?:(?!<!--)[\s\S])*?-->/g, blanked)
    .replace(/^<blockquote>((?:(?!<blockquote>)[\s\S])*?)<\/blockquote>/gm, (_, html) =>
      html.replace(/<\/?p>/g, '').replace(/^/gm, '> '),
    );
  const blocks: Block[] = [];
  let open: Block | undefined;
  let previous = '';
  for (const [index, line] of withoutFences(text.split('\n')).entries()) {
    const marker = QUOTED.exec(line)?.[0];
    const words = line.slice(marker?.length ?? 0);
    const startsOwn = OWN_BLOCK.test(line);
    // Markdown lets a quotation run on without its marker. After a full stop, the writer more likely meant to end it.
    const runsOn = open?.kind === 'quote' && /[\p{L}\p{N},;%]$/u.test(previous.trimEnd()) && !isSignature(line);
    const kind =
      marker || (runsOn && !startsOwn)
        ? 'quote'
        : INDENTED.test(line) && !startsOwn && open?.kind !== 'prose'
          ? 'indented'
          : 'prose';
    if (!marker && !line.trim()) open = undefined;
    else if (open && !startsOwn && (open.kind === kind || (open.kind === 'indented' && kind === 'prose'))) {
      Object.assign(open, { kind, text: `${open.text}\n${words}` });
    } else {
      open = { kind, line: index + 1, text: words };
      blocks.push(open);
    }
    // The next quotation may follow an attribution with no empty line between.
    if (marker && isSignature(words) && open?.text !== words && !ATTRIBUTION.test(open?.text ?? '')) open = undefined;
    previous = words;
  }
  return blocks;
}
