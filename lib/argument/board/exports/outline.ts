import type { SessionContents } from '@/lib/model/session-contents';
import { authorYear } from '@/lib/sources/citation';
import { markdownAddress, markdownBlock, markdownLine, markdownLink, pandocCitation } from '@/lib/text/markdown-text';
import { outlineOf } from '../outline';
import { planOfSession } from '../reconcile';
import {
  type Cited,
  type Manuscript,
  type ManuscriptBlock,
  MISSING_IMAGE,
  manuscriptOf,
  wordsInLine,
} from './manuscript';

const DEEPEST_HEADING = 6;

const keyed = (text: string, cited?: Cited): string =>
  [text, cited?.work && pandocCitation(cited.work.key, cited.pages)].filter(Boolean).join(' ');

/** For whoever reads the file without its bibliography. */
function sourceLine(cited: Cited | undefined): string[] {
  if (!cited) return [];
  const { work, name, pages, url, notice } = cited;
  const parts = [work ? authorYear(work.csl) : '', name, work ? '' : pages].map(markdownLine);
  const line = [...parts, markdownAddress(url)].filter(Boolean).join(', ');
  return line ? [`— ${line}${notice ? ` **${notice}.**` : ''}`] : [];
}

const heading = (level: number, text: string): string => `${'#'.repeat(Math.min(level + 1, DEEPEST_HEADING))} ${text}`;

function paragraphsOf(block: ManuscriptBlock, imagePaths?: Map<string, string>): string[] {
  if (block.kind === 'list') return [block.items.map((item) => `- ${markdownLine(item)}`).join('\n')];
  if (block.kind === 'hint') return [`*${markdownLine(block.text)}*`];
  if (block.kind === 'side') return [heading(block.level, block.text)];
  const cited = (text: string): string[] => [keyed(text, block.cited), ...sourceLine(block.cited)];
  if (block.kind === 'quote') return cited(markdownBlock(block.text, '> '));
  if (block.kind === 'heading') {
    const words = markdownLine(wordsInLine({ ...block, number: undefined }));
    return cited(heading(block.level, block.number ? `${block.number}. ${words}` : words));
  }
  const labelled = (label: string): string[] =>
    cited(`**${markdownLine(label)}:** ${markdownBlock(wordsInLine(block))}`.trim());
  if (block.kind === 'remark') return labelled(block.label);
  const path = imagePaths?.get(block.captureId);
  return [path ? `!${markdownLink('', path)}` : `*${MISSING_IMAGE}*`, ...labelled('Image')];
}

/** With Pandoc's citations. `imagePaths` say, by capture, where its image lies beside the file. */
export function markdownOfManuscript({ title, blocks }: Manuscript, imagePaths?: Map<string, string>): string {
  const paragraphs = [heading(0, markdownLine(title)), ...blocks.flatMap((block) => paragraphsOf(block, imagePaths))];
  return `${paragraphs.join('\n\n')}\n`;
}

/** The argument by claim, ready for a model or an editor. */
export const writeOutline = (contents: SessionContents): string =>
  markdownOfManuscript(manuscriptOf(outlineOf(planOfSession(contents))));
