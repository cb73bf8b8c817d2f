import type { Origin } from '@/lib/model/source';
import type { SourceForm } from '@/lib/sources/form';

/** In the order that the record and its form show them. */
export const FIELD_LABELS: Record<keyof SourceForm, string> = {
  title: 'Title',
  author: 'Authors',
  type: 'Type',
  issued: 'Date',
  'container-title': 'Published in',
  editor: 'Editors',
  publisher: 'Publisher',
  volume: 'Volume',
  issue: 'Issue',
  page: 'Pages',
  DOI: 'DOI',
  URL: 'Link to cite',
  citeKey: 'Cite key',
};

export const SOURCE_FIELDS = Object.keys(FIELD_LABELS) as (keyof SourceForm)[];

export const TYPE_LABELS: Record<string, string> = {
  'article-journal': 'Journal article',
  'paper-conference': 'Conference paper',
  article: 'Preprint',
  book: 'Book',
  chapter: 'Book chapter',
  thesis: 'Thesis',
  report: 'Report',
  'article-newspaper': 'News article',
  'article-magazine': 'Magazine article',
  'post-weblog': 'Blog post',
  webpage: 'Web page',
  dataset: 'Data set',
  software: 'Software',
  document: 'Document',
};

/** Each follows "from". */
export const ORIGIN_WORDS: Record<Origin | 'user', string> = {
  name: 'the name of its tab or file',
  page: 'the page',
  import: 'an imported file',
  guess: 'an earlier guess',
  properties: 'the file’s properties',
  printed: 'the printed page',
  publisher: 'the publisher’s page',
  checked: 'you',
  registry: 'the DOI registry',
  bibliography: 'your bibliography',
  user: 'you',
};
