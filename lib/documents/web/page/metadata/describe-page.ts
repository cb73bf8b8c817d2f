import { pageKey } from '@/lib/model/page-key';
import type { Csl, CslName, SourceMetadata } from '@/lib/model/source';
import { arxivPaper } from '@/lib/sources/arxiv';
import { isNobody } from '@/lib/sources/byline';
import { writeDate } from '@/lib/sources/dates';
import { type Description, tidyText } from '@/lib/sources/description';
import { addressOf, isBelievableCanonical, shareAuthor, titleKey } from '@/lib/sources/identity';
import { familyName } from '@/lib/sources/names';
import { findHeadline, SEPARATOR, siteTest, withoutSiteName } from './headline';
import { isWiki, jsonLd } from './json-ld';
import { dublinCore, highwire, MetaTags, openGraph } from './meta-tags';
import { pageMarkup } from './page-markup';
import { shownAuthors } from './shown-byline';
import { chooseDate, shownDates } from './shown-date';
import { type Surroundings, surroundingsOf } from './surroundings';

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

/** Each field from the first of these that gives it. */
function merged(descriptions: Description[]): Partial<Csl> {
  const fields = descriptions.flatMap(({ csl }) => Object.entries(csl));
  return Object.fromEntries(fields.filter(([, value]) => (Array.isArray(value) ? value.length : value)).reverse());
}

const fullName = (name: CslName): string => [name.given, familyName(name)].filter(Boolean).join(' ');

/** What a page prints, as against what its tags say. */
interface Printed {
  around: Surroundings;
  /** This searches the whole page, so it waits to be asked for. */
  markup: () => Description;
}

/**
 * Tags often name the site, or whoever set it up, so the printed byline decides where they name nobody in it. A site
 * that bears its writer's name has to print that name as the byline, or describe its writer as a person.
 */
function chooseAuthors(
  tagged: Description[],
  { around, markup }: Printed,
  isSite: (words: string) => boolean,
): CslName[] | undefined {
  const some = (names: CslName[]): CslName[] | undefined => (names.length ? names : undefined);
  const others = (names: CslName[] = [], isLeftOut = isSite): CslName[] | undefined => {
    const named = new Map(names.map((name) => [titleKey(fullName(name)), name]));
    const kept = [...named.values()].filter((name) => !isLeftOut(fullName(name)));
    return kept.every((name) => isNobody(fullName(name))) ? undefined : kept;
  };
  const shown = some(shownAuthors(around.below)) ?? shownAuthors(around.above);
  const [claimed, printed] = [tagged.map(({ csl }) => others(csl.author)).find(Boolean), others(shown)];
  if (claimed && printed) {
    const isFuller = shareAuthor(claimed, printed)
      ? printed.length > claimed.length
      : printed.some(({ given }) => given);
    return isFuller ? printed : claimed;
  }
  const owner = tagged.find(({ csl }) => csl.type === 'post-weblog' || csl.type === 'webpage')?.csl.author ?? [];
  return (
    claimed ??
    printed ??
    some(shown) ??
    others(markup().csl.author, () => false) ??
    some(shownAuthors(around.foot())) ??
    some(owner.filter((name) => name.given && !isNobody(fullName(name))))
  );
}

/** The first of these dates, or a later one that adds the day or the month to it. */
function fullestDate(descriptions: Description[]): Csl['issued'] {
  const dates = descriptions.map(({ csl }) => csl.issued).filter(Boolean);
  return dates.find((date) => writeDate(date).startsWith(`${writeDate(dates[0])}-`)) ?? dates[0];
}

function readDetails(document: Document): Pick<SourceMetadata, 'csl' | 'canonicalUrl' | 'version'> {
  const tags = new MetaTags(document);
  const canonical = absolute(document.querySelector('link[rel~="canonical" i]')?.getAttribute('href'), document);
  const work = ownWork([document.URL, canonical, tags.first('og:url')], document);
  const hasMoved = hasNavigatedInPage(document);
  const isTrusted = (description: Description): boolean => !hasMoved || isCurrent(description, document);
  const [citation, catalogue, preview] = [highwire(tags), dublinCore(tags), openGraph(tags)];
  const scholarly = [citation, catalogue];
  const general = [...(work ? [work] : []), preview];

  const siteNames = [...scholarly, ...general].flatMap(({ csl }) => [csl['container-title'], csl.publisher]);
  const isSite = siteTest(siteNames, document.location);
  const isArticle = tags.first('og:type') === 'article' || general.some(({ csl }) => csl.issued);
  // A title that comes with a DOI may be that of a paper which the page only discusses.
  const titled = [...(catalogue.csl.DOI ? [] : [catalogue]), ...general].filter(isTrusted);
  const titles = [...titled.map(({ csl }) => csl.title ?? ''), tidyText(document.title)];
  const { heading, title } = findHeadline(titles, isSite, isArticle, document);

  let marked: Description | undefined;
  const markup = (): Description => {
    marked ??= pageMarkup(document, heading);
    return marked;
  };
  // What stands below a wiki's heading is about its subject.
  const around = surroundingsOf(isWiki(document) ? undefined : heading);
  const trusted = [
    ...scholarly.filter((each) => !each.csl.DOI || !isBorrowed(each, scholarly, [...general, markup()], document)),
    ...general,
  ].filter(isTrusted);

  // What a journal or a repository says of a paper is exact, and its page also shows editors and days of receipt.
  const exact = trusted.filter((each) => each === citation || each.csl.type === 'article-journal' || each.csl.DOI);
  const paper = merged(exact);
  const tagged = merged(trusted);
  const readDate = (): Csl['issued'] =>
    chooseDate(
      {
        published: tagged.issued ?? markup().csl.issued,
        unspecified: isTrusted(preview) ? tags.date('date') : undefined,
      },
      shownDates(around, document.documentElement.lang),
      document.location.pathname,
    );
  // Some sites give every page their own name as its title.
  const paperTitle = paper.title === tagged['container-title'] ? undefined : paper.title;
  const csl = merged([
    {
      csl: {
        title: paperTitle === citation.csl.title ? paperTitle : withoutSiteName(paperTitle ?? '', isSite),
        issued: fullestDate(exact) ?? readDate(),
        author:
          paper.author ??
          chooseAuthors(trusted, { around, markup }, (name) => isSite(name) || titleKey(name) === titleKey(title)),
      },
    },
    { csl: { ...tagged, title, author: undefined } },
  ]);

  const believed =
    canonical &&
    isBelievableCanonical(canonical, document.URL) &&
    (!hasMoved || isCurrent({ url: canonical, csl }, document));
  return {
    csl: { ...csl, type: csl.type ?? 'webpage' },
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
