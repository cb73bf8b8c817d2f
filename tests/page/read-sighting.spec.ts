import { expect, test } from '@playwright/test';
import { bundleForPage } from '../support/page-module';

const script = await bundleForPage('lib/page/metadata/read-sighting.ts', 'metadata');

const meta = (tags) =>
  Object.entries(tags)
    .flatMap(([name, values]) => [values].flat().map((value) => `<meta name="${name}" content="${value}">`))
    .join('');
const jsonLd = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;

async function visit(page, html, path = '/papers/1') {
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html; charset=utf-8', body: html }));
  await page.goto(`http://journal.test${path}`);
  await page.evaluate(script);
  return read(page);
}
const read = (page) => page.evaluate(() => metadata.readSighting(document));

const PAPER = `<title>On naps | Journal</title><link rel=canonical href=/papers/1>${meta({
  citation_title: 'On naps',
  citation_author: ['Author, Ann', 'Bo Writer'],
  citation_publication_date: '2020/03/09',
  citation_journal_title: 'Journal of Examples',
  citation_firstpage: '12',
  citation_lastpage: '19',
  citation_doi: 'doi:10.1000/NAPS',
  'DC.Title': 'Less trusted',
  'DC.Publisher': 'Example Press',
  'og:title': 'You will not believe these naps',
  'og:url': '/papers/1',
})}<h1>On naps</h1>`;

test('each field comes from the most trusted tags that give it', async ({ page }) => {
  expect((await visit(page, PAPER)).csl).toEqual({
    type: 'article-journal',
    title: 'On naps',
    author: [
      { family: 'Author', given: 'Ann' },
      { family: 'Writer', given: 'Bo' },
    ],
    issued: { 'date-parts': [[2020, 3, 9]] },
    'container-title': 'Journal of Examples',
    publisher: 'Example Press',
    page: '12-19',
    DOI: '10.1000/naps',
  });
});

test('tags left over from the previous page are not believed', async ({ page }) => {
  await visit(page, PAPER);
  await page.evaluate(() => {
    history.pushState(null, '', '/papers/2');
    document.title = 'On naps and mood';
    document.querySelector('h1').textContent = 'On naps and mood';
  });
  const { csl, canonicalUrl } = await read(page);
  expect(csl).toEqual({ type: 'webpage', title: 'On naps and mood' });
  expect(canonicalUrl).toBeUndefined();
});

test('tags that the site refreshed are believed, and those it forgot are not', async ({ page }) => {
  await visit(page, PAPER);
  await page.evaluate(() => {
    history.pushState(null, '', '/papers/2');
    document.querySelector('[name="og:url"]').content = '/papers/2';
    document.querySelector('[name="og:title"]').content = 'On mood';
    document.querySelector('h1').textContent = 'On mood';
  });
  expect((await read(page)).csl).toEqual({ type: 'webpage', title: 'On mood' });
});

test('a page that only changes its own address keeps its tags', async ({ page }) => {
  await visit(page, PAPER);
  await page.evaluate(() => history.replaceState(null, '', '?tab=figures'));
  expect((await read(page)).csl.DOI).toBe('10.1000/naps');
});

test('JSON-LD is read through its graph, and the name of the site leaves the title', async ({ page }) => {
  const graph = [
    { '@type': 'WebSite', name: 'The Daily' },
    { '@type': 'Person', '@id': '#ann', name: 'Ann Author' },
    {
      '@type': ['NewsArticle'],
      headline: 'Naps &amp; recall &#8211; a trial - The Daily',
      author: [{ '@id': '#ann' }, { '@type': 'Organization', name: 'Open Example' }],
      publisher: { name: 'The Daily' },
    },
  ];
  expect((await visit(page, jsonLd({ '@graph': graph }))).csl).toEqual({
    type: 'article-newspaper',
    title: 'Naps & recall – a trial',
    author: [{ family: 'Author', given: 'Ann' }, { literal: 'Open Example' }],
    publisher: 'The Daily',
  });
});

test('broken tags, a list of articles and a commenter leave just the title', async ({ page }) => {
  const html = `<title>Blog</title><link rel=canonical href="/"><script type="application/ld+json">{oops</script>
    ${jsonLd([null, 7, { '@type': 'Article', headline: 'One', author: 7 }, { '@type': 'Article', headline: 'Two' }])}
    ${meta({ citation_doi: 'none', citation_date: 'soon' })}<div class=comments><a rel=author>Bo Writer</a></div>`;
  expect(await visit(page, html)).toEqual({
    kind: 'web',
    url: 'http://journal.test/papers/1',
    title: 'Blog',
    csl: { type: 'webpage', title: 'Blog' },
  });
});

test('a wiki’s page is dated by its last revision, and any other by its publication', async ({ page }) => {
  const article = jsonLd({ '@type': 'Article', name: 'Nap', datePublished: '2003-02-01', dateModified: '2024-05-06' });
  const yearOf = async (html) => (await visit(page, html)).csl.issued['date-parts'][0][0];
  expect(await yearOf(meta({ generator: 'MediaWiki 1.43' }) + article)).toBe(2024);
  expect(await yearOf(article)).toBe(2003);
});
