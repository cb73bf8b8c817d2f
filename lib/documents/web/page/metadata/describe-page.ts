import { pageKey } from '@/lib/model/page-key';
import type { Csl, SourceMetadata } from '@/lib/model/source';
import { arxivPaper } from '@/lib/sources/arxiv';
import { type Description, tidyText } from '@/lib/sources/description';
import { addressOf, isBelievableCanonical, shareAuthor, titleKey } from '@/lib/sources/identity';
import { jsonLd } from './json-ld';
import { dublinCore, highwire, MetaTags, openGraph } from './meta-tags';
import { pageMarkup } from './page-markup';

/** Between a page's own title and the name of its site. */
const SEPARATOR = / [-–—|·•»] | ?[_|｜]/g;

function hasNavigatedInPage(document: Document): boolean {
  const loadedAt = document.defaultView?.performance.getEntriesByType('navigation')[0]?.name;
  return loadedAt !== undefined && pageKey(loadedAt) !== pageKey(document.URL);
}

function absolute(url: string | null | undefined, document: Document): string | undefined {
  return url && URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).href : undefined;
}

const isHere = (url: string | undefined, document: Document): boolean =>
  addressOf(absolute(url, document) ?? '') === addressOf(document.URL);

const headingsOf = (document: Document): string[] =>
  Array.from(document.querySelectorAll('h1'), (heading) => titleKey(heading.textContent)).filter(Boolean);

/** Whether the page shows this very title. Its heading decides, as a site may forget the tab's title too. */
function showsTitle(title: string | undefined, document: Document): boolean {
  const headings = headingsOf(document);
  const keysOf = (text: string): string[] => [text, text.split(SEPARATOR)[0] ?? ''].map(titleKey).filter(Boolean);
  const shown = headings.length ? headings : keysOf(document.title);
  return keysOf(title ?? '').some((key) => shown.includes(key));
}

/** After in-page navigation, tags count only where they prove that they are about the page now shown. */
function isCurrent({ url, csl }: Description, document: Document): boolean {
  if (isHere(url, document)) return true;
  const named = absolute(url, document);
  const isThisPath =
    !named || (new URL(named).pathname === document.location.pathname && isBelievableCanonical(named, document.URL));
  return isThisPath && showsTitle(csl.title, document);
}

/** "On naps | The Daily" is "On naps", if the last part is the site's name or the first is the page's heading. */
function withoutSiteName(title: string, csl: Partial<Csl>, document: Document): string {
  const site = [
    csl['container-title'],
    csl.publisher,
    csl['container-title']?.replace(/\.\w+$/, ''),
    ...document.location.hostname.split('.').slice(0, -1),
  ];
  const names = site.map((name) => titleKey(name ?? ''));
  const headings = headingsOf(document);
  if (headings.includes(titleKey(title))) return title;
  for (const { 0: separator, index } of title.matchAll(SEPARATOR)) {
    const [own, rest] = [title.slice(0, index), titleKey(title.slice(index + separator.length))];
    const isHeading = headings.includes(titleKey(own)) && !names.includes(titleKey(own));
    if (titleKey(own) && rest && (isHeading || names.includes(rest))) return own;
  }
  return title;
}

/** Of the works in a page's JSON-LD, the one that the page is. `addresses` are those that the page goes by. */
function ownWork(addresses: (string | undefined)[], document: Document): Description | undefined {
  const keyOf = (url?: string): string | undefined => url && addressOf(absolute(url, document) ?? '');
  const isOnlyMentioned = ({ url, csl: { title = '' } }: Description): boolean =>
    !!url &&
    !addresses.map(keyOf).includes(keyOf(url)) &&
    !document.title.includes(title) &&
    !showsTitle(title, document);
  const works = jsonLd(document).find((ofType) => !ofType.every(isOnlyMentioned)) ?? [];
  // A list of articles describes each of them, and is none of them.
  if (works.length === 1) return works[0];
  return works.find(({ url, csl }) => isHere(url, document) || showsTitle(csl.title, document));
}

/**
 * A post about a paper may carry that paper's tags. They are the paper's where they are a DOI and little else, or where
 * the page shows another title and names another author.
 */
function isBorrowed({ csl }: Description, scholarly: Description[], own: Description[], document: Document): boolean {
  if (!csl.DOI || document.URL.toLowerCase().includes(csl.DOI.split('/').at(-1) ?? '')) return false;
  const sharesAuthor = shareAuthor(
    csl.author,
    own.flatMap((each) => each.csl.author ?? []),
  );
  if (!csl.title) return !scholarly.some((each) => each.csl.title ?? each.csl['container-title']);
  return (
    sharesAuthor === false &&
    !showsTitle(csl.title, document) &&
    !titleKey(document.title).startsWith(titleKey(csl.title).slice(0, 30))
  );
}

function readDetails(document: Document): Pick<SourceMetadata, 'csl' | 'canonicalUrl' | 'version'> {
  const tags = new MetaTags(document);
  const canonical = absolute(document.querySelector('link[rel~="canonical" i]')?.getAttribute('href'), document);
  const work = ownWork([document.URL, canonical, tags.first('og:url')], document);
  const hasMoved = hasNavigatedInPage(document);
  const general = [...(work ? [work] : []), openGraph(tags)];
  const markup = pageMarkup(document);
  const scholarly = [highwire(tags), dublinCore(tags)];
  const tagged = [
    ...scholarly.filter((each) => !isBorrowed(each, scholarly, [...general, markup], document)),
    ...general,
  ];
  const trusted = tagged.filter((description) => !hasMoved || isCurrent(description, document));

  const fields = [...trusted, markup].flatMap(({ csl }) => Object.entries(csl));
  const csl: Partial<Csl> = Object.fromEntries(
    fields.filter(([, value]) => (Array.isArray(value) ? value.length : value)).reverse(),
  );
  // Some sites give every page their own name as its title.
  if (csl.title === csl['container-title']) csl.title = undefined;
  const isScholarly = csl.title !== undefined && csl.title === tags.first('citation_title');
  const title = isScholarly ? csl.title : withoutSiteName(csl.title ?? tidyText(document.title), csl, document);

  const believed =
    canonical &&
    isBelievableCanonical(canonical, document.URL) &&
    (!hasMoved || isCurrent({ url: canonical, csl }, document));
  return {
    csl: { ...csl, type: csl.type ?? 'webpage', title: title || undefined },
    canonicalUrl: believed ? canonical : undefined,
    version: arxivPaper(tags.first('og:url') ?? '')?.version,
  };
}

/** What a page says about the work that it shows. */
export function readMetadata(document: Document): SourceMetadata {
  const metadata: SourceMetadata = { kind: 'web', url: document.URL, title: document.title };
  try {
    return { ...metadata, ...readDetails(document) };
  } catch {
    // Whatever a page has put in its tags, the quote is still saved.
    return metadata;
  }
}
