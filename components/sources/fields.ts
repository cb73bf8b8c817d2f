import type { SourceForm } from '@/lib/sources/form';

/** In the order that the record and its form show them. */
export const FIELD_LABELS: Record<keyof SourceForm, string> = {
  title: 'Title',
  author: 'Authors',
  type: 'Type',
  issued: 'Date',
  'container-title': 'Published in',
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
  'post-weblog': 'Blog post',
  webpage: 'Web page',
  dataset: 'Data set',
  document: 'Document',
};
