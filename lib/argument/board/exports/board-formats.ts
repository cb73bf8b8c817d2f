import type { SessionContents } from '@/lib/model/session-contents';
import { markdownAddress, markdownLine } from '@/lib/text/markdown-text';
import type { Plan } from '../plan';
import { planOfSession } from '../reconcile';
import { createWorkFinder, type Work } from '../works';
import { writeMermaid } from './mermaid';
import { writeOutline } from './outline';

function entryOf({ authors, year, title, where, url, notice }: Work): string {
  const byline = [authors, year && `(${year})`].filter(Boolean).join(' ');
  const sentences = [byline, title, where].flatMap((part) =>
    part?.trim() ? markdownLine(part).replace(/(?<![.?!])$/, '.') : [],
  );
  return [...sentences, markdownAddress(url ?? ''), notice && `**${notice}.**`].filter(Boolean).join(' ');
}

function worksOf(plan: Plan): Work[] {
  const workOf = createWorkFinder(plan.document);
  const cards = [...plan.cards.values()].filter(({ node }) => node.live || !node.removed);
  // A source node says most about a work, so it is asked first.
  const sourcesFirst = cards.toSorted((a, b) => Number(b.node.kind === 'source') - Number(a.node.kind === 'source'));
  return [...new Set(sourcesFirst.flatMap((card) => workOf(card) ?? []))];
}

/** Each distinct source once, in no citation style: the formats for reference managers serve those. */
export function writeBibliography(contents: SessionContents): string {
  const entries = worksOf(planOfSession(contents)).map(entryOf).sort(new Intl.Collator('en').compare);
  return `# Bibliography: ${markdownLine(contents.session.name)}\n\n${entries.map((entry) => `- ${entry}\n`).join('') || 'No sources yet.\n'}`;
}

/** The board's rows of the table of formats. They stand apart so that the standalone board carries no others. */
export const BOARD_FORMATS = {
  outline: { label: 'Outline', extension: 'md', mimeType: 'text/markdown', write: writeOutline },
  bibliography: { label: 'Bibliography', extension: 'md', mimeType: 'text/markdown', write: writeBibliography },
  mermaid: { label: 'Mermaid', extension: 'mmd', mimeType: 'text/plain', write: writeMermaid },
};
