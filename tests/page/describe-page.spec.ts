import { expect, test } from '@playwright/test';
import { bundleForPage } from '../support/page-module';

const script = await bundleForPage('lib/documents/web/page/metadata/describe-page.ts', 'metadata');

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
const read = (page) => page.evaluate(() => metadata.readMetadata(document));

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
  const entry = jsonLd({ '@type': 'Article', name: 'Nap', datePublished: '2003-02-01', dateModified: '2024-05-06' });
  const yearOf = async (html) => (await visit(page, html)).csl.issued['date-parts'][0][0];
  expect(await yearOf(meta({ generator: 'MediaWiki 1.43' }) + entry)).toBe(2024);
  expect(await yearOf(entry)).toBe(2003);
});

test('a work that the page only mentions lends it neither its DOI nor its authors', async ({ page }) => {
  const other = { '@type': 'ScholarlyArticle', headline: 'On mood', url: '/papers/2', sameAs: 'doi:10.1000/mood' };
  const own = { '@type': 'BlogPosting', headline: 'On naps', url: '/naps-at-its-first-address', author: 'Ann Author' };
  const shown = '<title>On naps</title><h1>On naps</h1>';
  expect((await visit(page, shown + jsonLd(other))).csl).toEqual({ type: 'webpage', title: 'On naps' });
  expect((await visit(page, shown + jsonLd([other, own]))).csl).toEqual({
    type: 'post-weblog',
    title: 'On naps',
    author: [{ family: 'Author', given: 'Ann' }],
  });
});

const article = (fields) => jsonLd({ '@type': 'ScholarlyArticle', headline: 'On naps', ...fields });
const BOTH = [
  { family: 'Author', given: 'Ann' },
  { family: 'Writer', given: 'Bo' },
];

for (const [name, html, field, value] of [
  ['any entity is read', article({ headline: 'It&rsquo;s a caf&eacute; &#128512;' }), 'title', 'It’s a café 😀'],
  ['an entity parts no name', article({ author: 'Ren&eacute; Roe' }), 'author', [{ family: 'Roe', given: 'René' }]],
  [
    'markup leaves a title',
    meta({ citation_title: '10<sup>6</sup> <i>E. coli</i> &amp;amp; CO<sub>2</sub>' }),
    'title',
    '10⁶ E. coli & CO₂',
  ],
  ['a title may speak of a tag', meta({ 'og:title': 'The <sub> element' }), 'title', 'The <sub> element'],
  ['a value may name its language', article({ headline: { '@value': 'Naps', '@language': 'en' } }), 'title', 'Naps'],
  ['a year may be a number', article({ datePublished: 2020 }), 'issued', { 'date-parts': [[2020]] }],
  [
    'an issue is not the journal',
    article({ isPartOf: { '@type': 'PublicationIssue', name: 'Issue 3', isPartOf: { name: 'Sleep Letters' } } }),
    'container-title',
    'Sleep Letters',
  ],
  ['nor is the web page', article({ isPartOf: { '@type': 'WebPage', name: 'Naps' } }), 'container-title', undefined],
  [
    'a date that says nothing gives way to the next',
    meta({ citation_publication_date: 'n.d.', citation_online_date: '2020' }),
    'issued',
    { 'date-parts': [[2020]] },
  ],
  ['a book keeps its title', meta({ citation_title: 'Naps', citation_book_title: 'Naps' }), 'title', 'Naps'],
  ['and is no chapter of itself', meta({ citation_title: 'Naps', citation_book_title: 'Naps' }), 'type', 'book'],
  ['tags written twice count once', meta({ citation_author: ['Ann Author', 'Bo Writer'] }).repeat(2), 'author', BOTH],
  [
    'every linked author of a byline counts',
    '<p>By <a rel=author>Ann Author</a> and <a rel=author>Bo Writer</a></p>',
    'author',
    BOTH,
  ],
  [
    'every marked author counts, and none from further down',
    `<ul><li itemprop=author><b itemprop=name>Ann Author</b><li itemprop=author><b itemprop=name>Bo Writer</b></ul>
      <p>${'Naps help. '.repeat(50)}</p><p itemprop=author><b itemprop=name>Cy Scribe</b></p>`,
    'author',
    BOTH,
  ],
  [
    'a commentary is no comment',
    '<div class=commentary><p class=byline>Ann Author and Bo Writer</p></div>',
    'author',
    BOTH,
  ],
]) {
  test(name, async ({ page }) => expect((await visit(page, html)).csl[field]).toEqual(value));
}

test('a page that forbids parsing HTML is still read', async ({ page }) => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="require-trusted-types-for 'script'">`;
  const { csl } = await visit(page, policy + article({ headline: 'Caf&eacute; naps', datePublished: '2020' }));
  expect(csl.issued).toEqual({ 'date-parts': [[2020]] });
});

for (const [how, tags] of [
  ['its DOI', { citation_doi: '10.1000/naps' }],
  ['all its tags', { citation_doi: '10.1000/naps', citation_title: 'On naps', citation_author: 'Author, Ann' }],
]) {
  test(`a post that carries a paper's ${how} is described as itself`, async ({ page }) => {
    const { csl } = await visit(
      page,
      `<title>Why I doze</title>${meta({ ...tags, author: 'Bo Writer' })}<h1>Why I doze</h1>`,
    );
    expect([csl.title, csl.author[0].family, csl.DOI]).toEqual(['Why I doze', 'Writer', undefined]);
  });
}
