// Reads a draft as paragraphs, each with its quotations, its citations and its sentences. A footnote is a paragraph of
// its own, and its mark is a citation of whatever the note cites. In "It “rose”.^[Ibid., 4.] It fell.", the first of two
// sentences has a quotation and a citation, of page 4 of the work that was cited last.
import type { Source } from '@/lib/model/source';
import type { Span } from '@/lib/text/fold';
import { type Block, blocksOf } from '@/lib/text/quotations/blocks';
import { findQuotations, type Quotation } from '@/lib/text/quotations/find-quotations';
import { AUTHOR_WORD, CITATION, proseOnly, withoutMarkup } from '@/lib/text/quotations/markup';
import { pagesIn } from './cited-pages';
import { ASIDE, type Citation, type CitationContext, findCitations, IBID, SECOND_HAND, SIGNAL } from './find-citations';
import { workInNote } from './note-citations';

export interface DraftParagraph extends Block {
  /** A `reference` is an entry in the draft's list of references. */
  role: 'text' | 'heading' | 'note' | 'reference';
  quotations: Quotation[];
  citations: Citation[];
  /** The text at its length, with code and the words of quotations blanked out. */
  prose: string;
  /** Where each sentence but the first begins. Citations after a full stop belong to the sentence that it ends. */
  sentenceStarts: number[];
  /** Its neighbours in the running text. */
  previous?: DraftParagraph;
  next?: DraftParagraph;
  /** Of a note. */
  label?: string;
}

const HEADING = /^\s*#{1,6}\s/;
const REFERENCES =
  /^[\s#*_\d.]*(?:references?(?: list| cited)?|(?:selected )?bibliography|works cited|literature(?: cited)?|literatur(?:verzeichnis)?|bibliogra(?:phie|f[ií]a|fie)|références|referencias|参考文献)[\s*_:]*(?:\{[^{}]*\})?\s*(?:\n|$)/i;
const AFTER_REFERENCES = /^[\s*_]*(?:appendix|annex|anhang|chapter|notes|supplement)\b/i;
const NAMES = String.raw`${AUTHOR_WORD}(?:[,;]?[ /]${AUTHOR_WORD}){0,60}(?: \((?:[Ee]ds?|Hrsg|Hg|dir)\.\))?`;
const DATE = String.raw`(?:\d{4}[a-z]?|n\.d\.)`;
/** Its authors are written as no sentence has them, or a full stop parts them or their year from the title. */
const ENTRY = new RegExp(
  String.raw`^\s*(?:(?:[-*+|]|\\?\[\d+\\?\]|\d+\\?[.)])\s+)?(?:${[
    '[—_-]{3}',
    String.raw`(?=(?:\p{Ll}+ ){0,2}[^\s\d,]+(?: [^\s\d,]+)?, \p{Lu}|(?:\p{Lu}\.[ -]?)+ \p{L}|\S+ \p{Lu}{1,3}\b)${NAMES}(?:[.,:]|(?<=\.)|,? \(?${DATE}[^()]{0,20}?\)?[.,:]?) [*_]?[\p{Lu}\p{Lo}\d"“„«‘'(]`,
    String.raw`${NAMES}(?:\.? \(${DATE}[^()]{0,20}\)\.|(?:\.|(?<=\.)) (?:${DATE}\.|[*_"“„«‘]))`,
    String.raw`["“][^"”]{1,300}\.["”] (?:[*_]|\(?${DATE}\)?\.)`,
  ].join('|')})`,
  'u',
);
/** An entry cites nothing. */
const CITES =
  /\[-?@|\((?:pp?|S)\. ?\d+\)|\(\p{Lu}[^():\d]{1,60} \d{4}[a-z]?[,:] ?(?:pp?\. ?|S\. ?)?\d|["”“»] ?\(\p{Lu}[^():\d]{1,60} \d{4}/u;
const DEFINITION = /^ {0,3}\[\^([^\][\s]{1,40})\]:/;
const SENTENCE_START =
  /[.!?…](?<!\b(?:al|e\.g|i\.e|cf|vs|pp?|[Ff]igs?|Dr|Prof|Mrs?|Ms|St|[Nn]o|[Vv]ol|eds?|ca)\.|(?<![\p{L}\p{N}])\p{Lu}\.)["'”’»)*_]{0,5}\s+(?![\s\p{Ll},;])|[。！？][」』”]?\s*/gu;

/** A footnote that stood in the text gets a label that no writer can have used. */
export const INLINE_NOTE_MARK = /\[\^\u2063\d+\]/g;

export const linesIn = (text: string): number => text.split('\n').length - 1;

/** The outermost `^[…]`, which may hold brackets of its own. */
function inlineNotesOf(text: string): Span[] {
  const notes: Span[] = [];
  const open: { start: number; isNote: boolean }[] = [];
  for (const { 0: sign, index } of text.includes('^[') ? proseOnly(text).matchAll(/\\.|\^?\[|\]/g) : []) {
    if (sign.endsWith('[') && !sign.startsWith('\\')) open.push({ start: index, isNote: sign.length > 1 });
    const opening = sign === ']' ? open.pop() : undefined;
    if (!opening?.isNote) continue;
    while ((notes.at(-1)?.start ?? -1) > opening.start) notes.pop();
    notes.push({ start: opening.start, end: index + 1 });
  }
  return notes;
}

type Labelled = Block & { label?: string };

/** Each block without its notes, and then each of those. Lines keep their numbers. */
function withNotesApart(blocks: Block[]): Labelled[] {
  let count = 0;
  const definitionsApart = blocks.flatMap((block): Labelled[] => {
    let line = block.line;
    return block.text.split(/\n(?= {0,3}\[\^[^\][\s]{1,40}\]:)/).map((text) => {
      const part = { ...block, line, text: text.replace(DEFINITION, ''), label: DEFINITION.exec(text)?.[1] };
      line += linesIn(text) + 1;
      return part;
    });
  });
  return definitionsApart.flatMap((block) => {
    const notes: Labelled[] = [];
    let [text, done, line] = ['', 0, block.line];
    for (const { start, end } of inlineNotesOf(block.text)) {
      const [before, note, label] = [
        block.text.slice(done, start),
        block.text.slice(start + 2, end - 1),
        `\u2063${count++}`,
      ];
      line += linesIn(before);
      notes.push({ kind: 'prose', line, text: note, label });
      line += linesIn(note);
      text += `${before}[^${label}]${'\n'.repeat(linesIn(note))}`;
      done = end;
    }
    return [{ ...block, text: text + block.text.slice(done) }, ...notes];
  });
}

/** `spans` are in order. */
function replaced<Part extends Span>(text: string, spans: Part[], fill: (words: string, span: Part) => string): string {
  let [result, done] = ['', 0];
  for (const span of spans) {
    if (span.start < done) continue;
    result += text.slice(done, span.start) + fill(text.slice(span.start, span.end), span);
    done = span.end;
  }
  return result + text.slice(done);
}

const KEPT_IN_QUOTATION = new RegExp(`(${CITATION})|[.!?](?=\\s*$)|[^]`, 'g');

/** The source's own citations go with its words, but a key or a note is the writer's. */
const blanked = (words: string): string =>
  words.replace(KEPT_IN_QUOTATION, (kept, citation, at) =>
    citation || (at === words.length - 1 && /[.!?]/.test(kept)) ? kept : '\ufffc',
  );

/** A note puts the title of an article in quotation marks, between its author and its journal or page. */
function isTitleInNote({ start, end }: Quotation, text: string): boolean {
  const followsName = /(?:\p{Lu}[\p{L}\p{M}'’-]+|et al\.|eds?\.), .$/u.test(text.slice(Math.max(0, start - 40), start));
  return (
    followsName && /^(?:,.|.,| ?. \(|\..$|..\.$)/.test(text.slice(end - 1, end + 3).replace(/^[^,.](?=.[, ])/, ''))
  );
}

function paragraphOf(
  block: Labelled,
  next: Block | undefined,
  role: DraftParagraph['role'],
  context: CitationContext,
): DraftParagraph {
  const found = role === 'reference' ? [] : findQuotations(block, next);
  const quotations = role === 'note' ? found.filter((quotation) => !isTitleInNote(quotation, block.text)) : found;
  const certain = quotations.filter(({ isDoubtful }) => !isDoubtful);
  const prose = replaced(proseOnly(block.text), certain, blanked);
  const citations = role === 'reference' ? [] : findCitations(prose, context);
  const bare = replaced(prose, citations, ({ length }, { isNarrative }) => (isNarrative ? 'N' : ' ').repeat(length));
  const sentenceStarts = Array.from(bare.matchAll(SENTENCE_START), ({ 0: end, index }) => index + end.length);
  return { ...block, role, quotations, citations, prose, sentenceStarts };
}

/** What a note cites, where it does so in words and not by keys or years. */
function citationInWords(
  { text }: DraftParagraph,
  { known }: CitationContext,
): Pick<Citation, 'form' | 'works' | 'pages' | 'isAside'> {
  const plain = withoutMarkup(text.slice(0, 2000)).replace(/\s+/g, ' ').trim();
  const parts = plain.split('; ').map((part) => part.replace(SECOND_HAND, '').replace(SIGNAL, ''));
  const isAside = ASIDE.test(plain);
  const again = IBID.exec(parts[0] ?? '');
  if (again) return { form: 'ibid', works: [], pages: pagesIn(again[1] ?? ''), isAside: isAside || parts.length > 1 };
  const works = parts.map((part) => workInNote(part, known));
  const isPartlyRead = parts.some((part, index) => !works[index] && /\d/.test(part));
  return { form: 'note', works: works.flatMap((work) => work ?? []), isAside: isAside || isPartlyRead };
}

/** Gives a note's mark the note's citation. One that comes after words of the writer's own may be of anything. */
function citationOfNote(note: DraftParagraph, context: CitationContext): Partial<Citation> {
  const inWords = citationInWords(note, context);
  const written = note.text.trim();
  const keyed = note.citations.filter(({ form }) => form === 'key');
  if (keyed.length === 0 && (inWords.form === 'ibid' || inWords.works.length > 0)) return { ...inWords, written };
  const cited = keyed.length > 0 ? keyed : note.citations.filter(({ works }) => works.length > 0);
  const [first] = cited;
  if (!first) return { written };
  const lead = withoutMarkup(note.text.slice(0, first.start)).trimStart();
  const isAside = first.isAside || ASIDE.test(lead) || /\p{L}/u.test(lead.replace(SECOND_HAND, '').replace(SIGNAL, ''));
  const { form, isNarrative } = first;
  return {
    form,
    written: cited.length === 1 && !isNarrative ? first.written : written,
    works: cited.flatMap(({ works }) => works),
    isAside,
  };
}

/** The index of the first that lies after an offset. */
export function firstAfter<Item>(items: Item[], offset: number, offsetOf: (item: Item) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (offsetOf(items[middle] as Item) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** No author is looked for further away than this. */
const MAX_SENTENCE_LENGTH = 3000;

export function sentenceAt({ sentenceStarts, prose }: DraftParagraph, offset: number): Span {
  const index = firstAfter(sentenceStarts, offset, (start) => start);
  return {
    start: Math.max(sentenceStarts[index - 1] ?? 0, offset - MAX_SENTENCE_LENGTH),
    end: Math.min(sentenceStarts[index] ?? prose.length, offset + MAX_SENTENCE_LENGTH),
  };
}

/** Gives a bare page or an "ibid." the work that it leans on. */
function resolveLeaning(paragraphs: DraftParagraph[], { known }: CitationContext): void {
  const usesBarePages = paragraphs.some(({ citations }) =>
    citations.some(({ form, works }) => form === 'author-page' && works[0]?.pages[0]),
  );
  let last: { citation: Citation; paragraph: DraftParagraph } | undefined;
  for (const paragraph of paragraphs) {
    for (const citation of paragraph.citations) {
      const { form, pages = [], start } = citation;
      const lead = paragraph.kind === 'prose' ? undefined : paragraph.previous;
      const sentence = lead
        ? sentenceAt(lead, lead.prose.trimEnd().length - 1)
        : { start: sentenceAt(paragraph, start).start, end: start };
      const isNear = last?.paragraph === (lead ?? paragraph);
      const isInSentence = isNear && !!last && last.citation.start >= sentence.start;
      const earlier = last?.citation.works ?? [];
      let sources: Source[] = earlier.flatMap((work) => work.sources);
      if (form === 'page') {
        const named = isInSentence ? [] : known.namedIn((lead ?? paragraph).prose.slice(sentence.start, sentence.end));
        const isOfNamed = named.length > 0 && !sources.some((source) => named.includes(source));
        if (isOfNamed) sources = named;
        // "(12)" is also how some journals number their references.
        const isPage =
          /\p{L}/u.test(citation.written) || usesBarePages || (isInSentence && !!last?.citation.isNarrative);
        citation.isAside = !isPage || !(isOfNamed || (isNear && earlier.length === 1));
      } else if (form === 'ibid') citation.isAside ||= earlier.length !== 1;
      if (form === 'page' || form === 'ibid') {
        const name = earlier[0]?.name ?? '';
        citation.works = sources.length > 0 || earlier.length > 0 ? [{ name, sources, pages }] : [];
      }
      last = { citation, paragraph };
    }
  }
}

/** Under a heading such as "Literature" there can as well be a review of it, so only what looks like an entry is one. */
function looksLikeEntry(text: string): boolean {
  const words = text.slice(0, 1500).replace(REFERENCES, '').replace(/\s+/g, ' ');
  return /\d{4}|n\.d\.|https?:/.test(text) && ENTRY.test(words) && !CITES.test(text);
}

/** In the order of the draft, each note after the paragraph that holds it. */
export function paragraphsOf(markdown: string, context: CitationContext): DraftParagraph[] {
  const blocks = withNotesApart(blocksOf(markdown));
  let isInReferences = false;
  let previous: DraftParagraph | undefined;
  const paragraphs = blocks.map((block, index) => {
    const { text, label, kind } = block;
    const opening = text.slice(0, 100);
    if (!label && (HEADING.test(opening) || AFTER_REFERENCES.test(opening))) isInReferences = false;
    isInReferences ||= !label && kind === 'prose' && REFERENCES.test(opening);
    const isEntry = isInReferences && kind !== 'quote' && looksLikeEntry(text);
    const role = label
      ? 'note'
      : isEntry
        ? 'reference'
        : HEADING.test(opening) && !text.includes('\n')
          ? 'heading'
          : 'text';
    const paragraph = paragraphOf(block, blocks[index + 1], role, context);
    if (label) return paragraph;
    if (previous) previous.next = paragraph;
    [paragraph.previous, previous] = [previous, paragraph];
    return paragraph;
  });
  const notes = new Map(
    paragraphs.flatMap((note) => (note.label ? [[note.label, citationOfNote(note, context)]] : [])),
  );
  for (const citation of paragraphs.flatMap(({ citations }) => citations)) {
    if (citation.note) Object.assign(citation, notes.get(citation.note));
  }
  resolveLeaning(
    paragraphs.filter(({ label }) => !label),
    context,
  );
  for (const note of paragraphs.filter(({ label }) => label)) resolveLeaning([note], context);
  return paragraphs;
}
