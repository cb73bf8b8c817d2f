import type { CslName } from '@/lib/model/source';
import { parseWebByline } from '@/lib/sources/byline';
import { parseDate } from '@/lib/sources/dates';
import { type Description, readField } from '@/lib/sources/description';
import { findDoi } from '@/lib/sources/doi';

type Thing = Record<string, unknown>;

/** Most particular first. What else a page describes (its site, its publisher, a product) is not the work. */
const TYPES: [RegExp, string][] = [
  [/ScholarlyArticle/, 'article-journal'],
  [/NewsArticle/, 'article-newspaper'],
  [/BlogPosting/, 'post-weblog'],
  [/^Report$/, 'report'],
  [/^Thesis$/, 'thesis'],
  [/Article|Posting/, 'webpage'],
  [/^(Recipe|HowTo)$/, 'webpage'],
  [/WebPage/, 'webpage'],
];

const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
const things = (value: unknown): Thing[] => list(value).filter((item): item is Thing => Object(item) === item);

function text(value: unknown): string | undefined {
  const [first] = list(value);
  const written = things(first)[0]?.['@value'] ?? first;
  return typeof written === 'string' || typeof written === 'number' ? readField(`${written}`) || undefined : undefined;
}

function thingsIn(script: Element): Thing[] {
  try {
    return things(
      JSON.parse(script.textContent.replace(/^\s*(\/\/)?<!\[CDATA\[|(\/\/)?\]\]>\s*$/g, '').replace(/[\n\r\t]/g, ' ')),
    )
      .flatMap((thing) => [thing, ...things(thing['@graph'])])
      .flatMap((thing) => [thing, ...things(thing.mainEntity)]);
  } catch {
    return [];
  }
}

const isA = (thing: Thing, type: RegExp): boolean => list(thing['@type']).some((name) => type.test(text(name) ?? ''));

export const isWiki = (document: Document): boolean =>
  !!document.head?.querySelector('meta[name="generator"][content^="MediaWiki"]');

/** Every work that the page describes, in one list for each type, likeliest first. */
export function jsonLd(document: Document): Description[][] {
  const all = Array.from(document.querySelectorAll('script[type="application/ld+json"]')).flatMap(thingsIn);
  const byId = new Map(all.filter((thing) => thing['@id']).map((thing) => [thing['@id'], thing]));
  const resolve = (value: unknown): Thing =>
    things(value).map((thing) => ({ ...byId.get(thing['@id']), ...thing }))[0] ?? { name: value };

  const namesOf = (value: unknown): CslName[] => {
    const author = resolve(value);
    const [name, family] = [text(author.name), text(author.familyName)];
    if (family) return [{ family, given: text(author.givenName) }];
    return name && isA(author, /Organization/) ? [{ literal: name }] : parseWebByline(name ?? '');
  };

  /** An article may be part of an issue, which is part of a volume, which is part of the journal. */
  const journalOf = (part: Thing, steps = 3): string | undefined => {
    const whole = resolve(part.isPartOf);
    if (isA(whole, /Periodical/) || !isA(whole, /PublicationIssue|PublicationVolume|WebPage/)) return text(whole.name);
    return steps > 1 ? journalOf(whole, steps - 1) : undefined;
  };

  // A wiki's page is cited by the revision that was read, and not by the day that it was begun.
  const dated = isWiki(document) ? 'dateModified' : 'datePublished';

  const describe = (work: Thing, type: string): Description => ({
    url: text(work.url) ?? text(work.mainEntityOfPage) ?? text(resolve(work.mainEntityOfPage)['@id']),
    csl: {
      type,
      // Wikipedia's headline is a description of the subject, and its name is the title.
      title:
        [text(work.headline), text(work.name)].find((title) => title && document.title.includes(title)) ??
        text(work.headline) ??
        text(work.name),
      author: list(work.author ?? work.creator).flatMap(namesOf),
      issued: parseDate(text(work[dated]) ?? ''),
      'container-title': type === 'article-journal' ? journalOf(work) : undefined,
      publisher: text(resolve(work.publisher).name),
      DOI: [work.doi, work.identifier, work.sameAs]
        .flatMap(list)
        .map((value) => findDoi(text(value) ?? text(resolve(value).value) ?? ''))
        .find(Boolean),
    },
  });

  return TYPES.map(([pattern, type]) => all.filter((thing) => isA(thing, pattern)).map((work) => describe(work, type)));
}
