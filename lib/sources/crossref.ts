import { z } from 'zod';
import type { Csl } from '@/lib/model/source';
import { Refusal } from '@/lib/text/refusal';
import { plainText } from './plain-text';

const TYPES: Record<string, string> = {
  'journal-article': 'article-journal',
  'proceedings-article': 'paper-conference',
  'book-chapter': 'chapter',
  'posted-content': 'article',
  book: 'book',
  monograph: 'book',
  'edited-book': 'book',
  dissertation: 'thesis',
  report: 'report',
  dataset: 'dataset',
};

const text = z.string().optional();
const texts = z.array(z.string()).default([]);

const answerSchema = z.object({
  message: z.object({
    type: z.string(),
    title: texts,
    subtitle: texts,
    'container-title': texts,
    author: z.array(z.object({ family: text, given: text, suffix: text, name: text })).default([]),
    // A work with no known date has `[[null]]`.
    issued: z.object({ 'date-parts': z.array(z.array(z.number().nullable())) }).optional(),
    publisher: text,
    volume: text,
    issue: text,
    page: text,
  }),
});

/** Crossref's answer to `/works/DOI`, which is close to CSL but has lists and types of its own. */
export function readCrossref(answer: unknown): Partial<Csl> {
  const work = answerSchema.safeParse(answer).data?.message;
  if (!work) throw new Refusal('Crossref’s answer could not be read. The record is unchanged. Try again later.');
  const { type, title, subtitle, author, issued, publisher, volume, issue, page } = work;
  const date = issued?.['date-parts'][0]?.filter((part) => part !== null) ?? [];
  return {
    type: TYPES[type],
    title: [title[0] ?? '', subtitle[0] ?? ''].map(plainText).filter(Boolean).join(': '),
    author: author.map(({ name, ...person }) => (name ? { literal: name } : person)),
    issued: date.length ? { 'date-parts': [date] } : undefined,
    'container-title': plainText(work['container-title'][0] ?? ''),
    publisher: plainText(publisher ?? ''),
    volume,
    issue,
    page,
  };
}
