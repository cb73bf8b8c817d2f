// Decides what a page's copy holds: the article, and whatever else it takes to hold each quote. A quote from a comment
// brings that comment along, behind a rule. One that the snapshot lacks, as the page has changed meanwhile or the words
// lay beyond the limit, is added at the end as it was captured.
import type { Capture } from '@/lib/model/capture';
import { holdsWords } from '@/lib/model/whole-text';
import type { Snapshot } from '@/lib/protocol/snapshot';
import { digest } from '@/lib/text/digest';
import { lettersOf } from '@/lib/text/letters';
import { textOfArticle } from './copy-text';
import { findArticle } from './find-article';
import { type Paragraph, type SnapshotTree, treeOf } from './snapshot-tree';
import { ArticleWriter } from './write-copy';

export type QuoteToHold = Pick<Capture, 'text' | 'anchor' | 'doubt'>;

export interface ComposedCopy {
  /** In an inert document. Its pictures still have the page's addresses. */
  article: HTMLElement;
  /** The same for two readings of one article, whatever was added for quotes. */
  edition: string;
  isWholePage: boolean;
}

/** In characters: a comment with its author's name, and not the whole thread. */
const MAX_SURROUNDINGS = 1500;
const LEVELS_AROUND = 2;

/** A longer paragraph is prose, in which a time is one of the words. */
const MAX_CLOCK_LINE = 80;
const CLOCK =
  /\d:\d\d|\b(second|sec|minute|min|hour|hr|day|week|month|year)s? ago\b|\bjust now\b|\d (views|comments)\b/i;

function editionOf(article: Paragraph[]): string {
  const isClock = ({ text, block, pieces }: Paragraph): boolean =>
    text.trim().length <= MAX_CLOCK_LINE &&
    !/^(t[dh]|li|pre)$/.test(block.as) &&
    (CLOCK.test(text) || pieces.some(({ branch }) => branch.tag === 'time'));
  return digest(article.map((paragraph) => (isClock(paragraph) ? '' : paragraph.text.replace(/\s/g, ''))).join(''));
}

function surroundingsOf({ paragraphs }: SnapshotTree, article: Set<Paragraph>, quoted: Paragraph): Paragraph[] {
  let around = [quoted];
  let levels = 0;
  for (let branch = quoted.block.parent; branch && levels < LEVELS_AROUND; branch = branch.parent) {
    if (branch.end - branch.first > MAX_SURROUNDINGS) break;
    const wider = paragraphs.slice(branch.first, branch.end);
    if (wider.some((paragraph) => article.has(paragraph))) break;
    if (wider.reduce((sum, { text }) => sum + text.length, 0) > MAX_SURROUNDINGS) break;
    if (wider.length > around.length) levels++;
    around = wider;
  }
  return around;
}

/** Finds quotes by their letters alone, which are the same however a formula or a line break is written. */
function paragraphsFor(tree: SnapshotTree, article: Set<Paragraph>, quotes: QuoteToHold[]): Set<Paragraph> {
  const starts = [0];
  let letters = '';
  for (const { text } of tree.paragraphs) starts.push((letters += lettersOf(text)).length);
  const added = new Set<Paragraph>();
  for (const { text, anchor } of quotes) {
    const [before, words, after] = [anchor?.prefix, text, anchor?.suffix].map((part) => lettersOf(part ?? ''));
    if (!words) continue;
    const inContext = letters.indexOf(before + words + after);
    const start = inContext < 0 ? letters.indexOf(words) : inContext + (before?.length ?? 0);
    if (start < 0) continue;
    const first = starts.findLastIndex((offset) => offset <= start);
    const quoted = tree.paragraphs.slice(
      first,
      starts.findIndex((offset) => offset >= start + words.length),
    );
    const isApart = !quoted.some((paragraph) => article.has(paragraph));
    for (const paragraph of isApart ? [...quoted, ...surroundingsOf(tree, article, quoted[0] as Paragraph)] : quoted)
      if (!article.has(paragraph)) added.add(paragraph);
  }
  return added;
}

/** `quotes` are the new ones. The `earlier` are held only where the page still has them. */
export function composeCopy(
  snapshots: [Snapshot, ...Snapshot[]],
  title: string,
  quotes: QuoteToHold[],
  earlier: QuoteToHold[] = [],
): ComposedCopy {
  const writer = new ArticleWriter(snapshots[0]);
  const [page] = snapshots.map(({ tokens, url }) => {
    const tree = treeOf(tokens);
    const { paragraphs, isWholePage } = findArticle(tree, url, title);
    writer.addPage(tree, paragraphs, paragraphsFor(tree, paragraphs, [...quotes, ...earlier]));
    return { edition: editionOf(tree.paragraphs.filter((paragraph) => paragraphs.has(paragraph))), isWholePage };
  });
  const { text } = textOfArticle(writer.article);
  // Words that the page does not show may be, in whole or in part, those of its editor.
  const hasTyping = snapshots.some((snapshot) => snapshot.hasTyping);
  for (const quote of quotes) {
    // Words with no anchor are a form's value or the browser's plain selection, and doubted ones may have been hidden.
    const wasSeen = quote.anchor && !quote.doubt && !hasTyping;
    if (wasSeen && !holdsWords(text, quote.text)) writer.addQuote(quote.text);
  }
  return { article: writer.article, ...(page as Omit<ComposedCopy, 'article'>) };
}
