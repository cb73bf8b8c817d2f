// What a look-up sends, and so all that a registry learns.
import type { Source } from '@/lib/model/source';
import { findDoi } from '../doi';
import { familyName } from '../names';
import { hasRecord, originOfField } from '../standing';

export type RegistryQuestion = { doi: string } | { title: string; author: string };

const PAPER = /^(article|article-journal|paper-conference|chapter|book|thesis|report)$/;

export function questionOf(source: Source): RegistryQuestion | undefined {
  const { csl, keys } = source;
  const arxivId = keys.find((key) => key.startsWith('arxiv:'))?.slice('arxiv:'.length);
  const doi =
    findDoi(csl.DOI ?? '') ?? (arxivId && !source.corrected?.includes('DOI') ? `10.48550/arxiv.${arxivId}` : '');
  if (doi) return { doi };
  const [first] = csl.author ?? [];
  const isNamed = csl.title && originOfField(source, 'title') !== 'name';
  return isNamed ? { title: String(csl.title).slice(0, 300), author: first ? familyName(first) : '' } : undefined;
}

/**
 * What is looked up without the user's naming it. An ordinary page may be their mail, a PDF with no author their bank
 * statement and a Kindle's book their own memo, so no title of those is sent. Nor is that of a work whose DOI they cleared.
 */
export function isPaper(source: Source): boolean {
  const question = hasRecord(source) && questionOf(source);
  if (!question) return false;
  if ('doi' in question) return true;
  if (originOfField(source, 'title') === 'import' || source.corrected?.includes('DOI')) return false;
  const isPrinted = ['title', 'author'].every((variable) => originOfField(source, variable) === 'printed');
  return !!question.author && (isPrinted || PAPER.test(source.csl.type));
}
