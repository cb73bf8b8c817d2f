import { parseByline, parseWebByline, withoutAdditions } from '@/lib/sources/byline';
import { parseDate } from '@/lib/sources/dates';
import { type Description, readField } from '@/lib/sources/description';
import { findDoi } from '@/lib/sources/doi';
import { INITIALS, parseName } from '@/lib/sources/names';

export class MetaTags {
  private readonly values = new Map<string, string[]>();

  constructor(document: Document) {
    for (const tag of document.querySelectorAll('meta[content]')) {
      const content = readField(tag.getAttribute('content') ?? '');
      const names = `${tag.getAttribute('name') ?? ''} ${tag.getAttribute('property') ?? ''}`.toLowerCase();
      for (const name of new Set(content ? names.replace(/\bdc(?:terms)?[.:]/g, 'dc.').match(/\S+/g) : [])) {
        const values = this.values.get(name) ?? [];
        values.push(content);
        this.values.set(name, values);
      }
    }
  }

  /** Every value of the first of these names that the page uses. */
  all(...names: string[]): string[] {
    return names.map((name) => this.values.get(name)).find(Boolean) ?? [];
  }

  first(...names: string[]): string | undefined {
    return this.all(...names)[0];
  }

  /** The first of these that can be read as a date. */
  date(...names: string[]): Description['csl']['issued'] {
    return names.map((name) => parseDate(this.first(name) ?? '')).find(Boolean);
  }
}

const pageRange = (first?: string, last?: string): string | undefined =>
  first && last && last !== first ? `${first}-${last}` : first;

/** In a longer list, two authors may well have one full name. */
const MAX_WITHOUT_NAMESAKES = 15;

/**
 * A theme and a plug-in may each write all the tags, and a publisher may repeat an author for each affiliation. Repeats
 * of mere initials stay: a paper can have two authors "Wang, Y.".
 */
function once(values: string[]): string[] {
  const half = values.slice(0, values.length / 2);
  const listed = [...half, ...half].join() === values.join() ? half : values;
  const isRepeat = (value: string, index: number): boolean =>
    listed.length > MAX_WITHOUT_NAMESAKES ? listed[index - 1] === value : listed.indexOf(value) < index;
  return listed.filter((value, index) => !isRepeat(value, index) || INITIALS.test(parseName(value).given ?? ''));
}

/** One name to a tag is the rule, but some sites list them all in one. */
const namesIn = (values: string[]): Description['csl']['author'] =>
  once(values)
    .map(withoutAdditions)
    .flatMap((value) => (/;|,.*,| and /.test(value) ? parseByline(value) : [parseName(value)]));

const HIGHWIRE_TYPES = {
  citation_journal_title: 'article-journal',
  citation_conference_title: 'paper-conference',
  citation_inbook_title: 'chapter',
  citation_book_title: 'chapter',
  citation_dissertation_institution: 'thesis',
  citation_technical_report_institution: 'report',
  citation_title: 'article',
};

export function highwire(tags: MetaTags): Description {
  const field = (...names: string[]): string | undefined => tags.first(...names.map((name) => `citation_${name}`));
  const isWholeBook = !!field('book_title') && [undefined, field('book_title')].includes(field('title'));
  const dates = ['publication_date', 'date', 'cover_date', 'online_date', 'year'];
  return {
    url: field('public_url', 'abstract_html_url', 'fulltext_html_url'),
    csl: {
      type: isWholeBook ? 'book' : Object.entries(HIGHWIRE_TYPES).find(([name]) => tags.first(name))?.[1],
      title: field('title', 'book_title'),
      author: namesIn(tags.all('citation_author', 'citation_authors')),
      issued: tags.date(...dates.map((name) => `citation_${name}`)),
      'container-title': isWholeBook
        ? undefined
        : field('journal_title', 'conference_title', 'inbook_title', 'book_title'),
      publisher: field('publisher', 'dissertation_institution', 'technical_report_institution'),
      volume: field('volume'),
      issue: field('issue'),
      page: pageRange(field('firstpage'), field('lastpage')),
      DOI: findDoi(field('doi') ?? ''),
      ISSN: field('issn'),
      ISBN: field('isbn'),
    },
  };
}

export function dublinCore(tags: MetaTags): Description {
  const journal = tags.first('prism.publicationname');
  const identifiers = ['prism.doi', 'dc.identifier.doi', 'dc.identifier'].flatMap((name) => tags.all(name));
  return {
    url: tags.first('prism.url'),
    csl: {
      type: journal && 'article-journal',
      title: tags.first('dc.title'),
      author: namesIn(tags.all('dc.creator', 'dc.creator.personalname')),
      issued: tags.date(
        'prism.publicationdate',
        'dc.date.issued',
        'dc.issued',
        'dc.date',
        'dc.created',
        'prism.coverdate',
      ),
      'container-title': journal,
      publisher: tags.first('dc.publisher'),
      volume: tags.first('prism.volume'),
      issue: tags.first('prism.number'),
      page: pageRange(tags.first('prism.startingpage'), tags.first('prism.endingpage')),
      DOI: identifiers.map(findDoi).find(Boolean),
      ISSN: tags.first('prism.issn'),
    },
  };
}

const PUBLISHED = [
  'article:published_time',
  'article:published',
  'og:article:published_time',
  'og:published_time',
  'og:pubdate',
  'pubdate',
  'publishdate',
  'publish-date',
  'publish_date',
  'publication_date',
  'parsely-pub-date',
  'sailthru.date',
  'cxenseparse:recs:publishtime',
];
const BYLINES = ['author', 'byl', 'article:author', 'og:article:author', 'parsely-author', 'sailthru.author'];

/** With the plain tags that news sites and blogs put beside it. */
export function openGraph(tags: MetaTags): Description {
  // WordPress sites label a line of their preview with "Written by".
  const isCredit = /^(written by|(verfasst|geschrieben) von|écrit par|escrito por)$/i.test(
    tags.first('twitter:label1') ?? '',
  );
  const bylines = isCredit ? [...BYLINES, 'twitter:data1'] : BYLINES;
  return {
    url: tags.first('og:url'),
    csl: {
      title: tags.first('og:title', 'twitter:title'),
      author: bylines.map((name) => tags.all(name).flatMap(parseWebByline)).find((names) => names.length),
      issued: tags.date(...PUBLISHED),
      'container-title': tags.first('og:site_name'),
    },
  };
}
