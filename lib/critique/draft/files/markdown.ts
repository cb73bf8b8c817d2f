// Moves each of Markdown's footnotes to its mark, on lines of its own, so that `lines` still leads to where its words
// were typed. `Naps help.[^1] So`, with `[^1]: Oak, 3.` on line 9, becomes `Naps help.^[`, `Oak, 3.` and `] So`, of
// which the second is from line 9.

import { blocksOf } from '@/lib/text/quotations/blocks';
import { proseOnly } from '@/lib/text/quotations/markup';
import type { Draft } from '../draft';
import { withoutOpening } from './draft-writer';

interface Line {
  text: string;
  number: number;
}

const DEFINITION = /^ {0,3}\[\^([^\s[\]]{1,100})\]:/;
const MARK = /(?<!\\)\[\^([^\s[\]]{1,100})\]/g;
const INDENTED = /^(?: {2}|\t)/;
const ENDS_NOTE = /^(?:#{1,6}\s|>|[-*+]\s|```|~~~)/;
const MARGIN = /^[ \t]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+(?=>))?(?:>[ \t]?)*/;
/** A note is repeated at a second mark for the sake of its citation, which is never longer. */
const REPEATED_LENGTH = 600;
const MAX_REPEATS = 5000;

/** The numbers of the lines that are no code, comment or front matter. */
function proseLines(text: string): Set<number> {
  return new Set(blocksOf(text).flatMap((block) => block.text.split('\n').map((_, index) => block.line + index)));
}

function definitionsIn(lines: Line[], prose: Set<number>): Map<string, Line[]> {
  const notes = new Map<string, Line[]>();
  let open: Line[] | undefined;
  for (const [index, line] of lines.entries()) {
    const label = prose.has(line.number) ? DEFINITION.exec(line.text)?.[1]?.toLowerCase() : undefined;
    const runsOn = !!lines[index - 1]?.text.trim() && !ENDS_NOTE.test(line.text);
    if (label) {
      open = [line];
      if (!notes.has(label)) notes.set(label, open);
    } else if (!line.text.trim()) continue;
    else if (runsOn || INDENTED.test(line.text)) open?.push(line);
    else open = undefined;
  }
  return notes;
}

/** A bracket with no partner would end the note early, or never. */
function withBracketsPaired(text: string): string {
  const [open, lone]: [number[], Set<number>] = [[], new Set()];
  for (const { 0: sign, index } of text.matchAll(/\\.|[[\]]/g)) {
    if (sign === '[') open.push(index);
    else if (sign === ']' && open.pop() === undefined) lone.add(index);
  }
  for (const index of open) lone.add(index);
  return text.replace(/[[\]]/g, (sign, index: number) => (lone.has(index) ? `\\${sign}` : sign));
}

/** A note is one paragraph, so a block quotation in it gets marks. */
function inlined(note: Line[]): Line[] {
  const texts = note.map(({ text }) => text.replace(DEFINITION, '').trim());
  const isQuote = (index: number): boolean => !!texts[index]?.startsWith('>');
  const marked = texts.map((text, index) => {
    if (!isQuote(index)) return withoutOpening(text);
    const words = withoutOpening(text.replace(/^[>\s]+/, ''));
    return `${isQuote(index - 1) ? '' : '“'}${words}${isQuote(index + 1) ? '' : '”'}`;
  });
  const paired = withBracketsPaired(marked.join('\n')).split('\n');
  return note.map(({ number }, index) => ({ text: paired[index] ?? '', number })).filter(({ text }) => text);
}

export function readMarkdown(text: string): Draft {
  const unchanged: Draft = { format: 'markdown', markdown: text };
  if (!text.includes('[^')) return unchanged;
  const lines = text.split('\n').map((line, index): Line => ({ text: line, number: index + 1 }));
  const prose = proseLines(text);
  const notes = definitionsIn(lines, prose);
  const inNotes = new Set([...notes.values()].flat());
  const moved = new Map<Line[], Line[]>();
  let repeats = 0;

  function wordsOfNote(label: string): Line[] | undefined {
    const note = notes.get(label.toLowerCase());
    if (!note) return undefined;
    const earlier = moved.get(note);
    if (!earlier) return moved.set(note, inlined(note)).get(note);
    if (++repeats > MAX_REPEATS || earlier.length > REPEATED_LENGTH) return undefined;
    return earlier.reduce((sum, line) => sum + line.text.length, 0) <= REPEATED_LENGTH ? earlier : undefined;
  }

  let margin = '';
  const written = lines.flatMap((line, index): Line[] => {
    const { text: words, number } = line;
    const own = MARGIN.exec(words)?.[0] ?? '';
    // A block quotation may run on without its marker.
    const runsOn = !own && !!words && /[\p{L}\p{N},;%]/u.test(lines[index - 1]?.text.trimEnd().slice(-1) ?? '');
    if (!runsOn) margin = own.replace(/[^>\s]/g, ' ').slice(0, 40);
    if (inNotes.has(line) || !prose.has(number) || !words.includes('[^') || DEFINITION.test(words)) return [line];
    const parts: Line[] = [];
    let [from, opening] = [0, ''];
    for (const { 0: mark, 1: label = '', index: start } of proseOnly(words).matchAll(MARK)) {
      const note = wordsOfNote(label);
      if (!note) continue;
      parts.push({ text: `${opening}${words.slice(from, start)}^[`, number });
      for (const each of note) parts.push({ ...each, text: margin + each.text });
      [from, opening] = [start + mark.length, `${margin}]`];
    }
    return [...parts, { text: opening + words.slice(from), number }];
  });
  if (moved.size === 0) return unchanged;
  const emptied = new Set([...moved.keys()].flat());
  return {
    format: 'markdown',
    markdown: written.map((line) => (emptied.has(line) ? '' : line.text)).join('\n'),
    lines: written.map(({ number }) => number),
  };
}
