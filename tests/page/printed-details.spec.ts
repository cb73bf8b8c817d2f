import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { writeDate } from '../../lib/sources/dates';
import { bundleForPage } from '../support/page-module';

const script = await bundleForPage('lib/documents/web/page/metadata/describe-page.ts', 'metadata');

const meta = (name, content) => `<meta name="${name}" content="${content}">`;
const jsonLd = (data) => `<script type="application/ld+json">${JSON.stringify(data)}</script>`;
const SITE = meta('og:site_name', 'The Daily Doze');
const PROSE = `<p>${'Naps help. '.repeat(30)}</p>`;
const post = (below, above = '') => `<title>On naps</title>${above}<h1>On naps</h1>${below}${PROSE}`;

async function read(page, html, path = '/naps') {
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html; charset=utf-8', body: html }));
  await page.goto(`http://doze.test${path}`);
  await page.evaluate(script);
  const { csl } = await page.evaluate(() => metadata.readMetadata(document));
  const names = csl.author?.map(({ given, family, literal }) => literal ?? `${given} ${family}`);
  return { title: csl.title, authors: names?.join('; ') ?? '', date: writeDate(csl.issued) };
}

const check = (field, cases) =>
  test.describe(field, () => {
    for (const [name, html, value, path] of cases)
      test(name, async ({ page }) => expect((await read(page, html, path))[field]).toBe(value));
  });

const ARTICLE = meta('og:type', 'article');
const SEARCHED = '<title>Naps and recall: ten facts</title><h1>What naps do for recall</h1>';

check('title', [
  ['the site leaves its front', `<title>The Daily Doze: On naps</title>${SITE}`, 'On naps'],
  ['the site leaves with its motto', `<title>On naps | doze.test | Rest well</title>`, 'On naps'],
  [
    'a section leaves it',
    '<title>Sleep » On long naps » A blog</title><h2>Sleep</h2><h1>On long naps</h1>',
    'On long naps',
  ],
  [
    'a logo is no heading',
    '<title>Naps - My long sleep diary</title><h1><a href=/>My long sleep diary</a></h1><h2 class=entry-title>Naps</h2>',
    'Naps',
  ],
  ['a subtitle stays', '<title>On naps: a trial</title><h1>On naps</h1>', 'On naps: a trial'],
  ['a dash of its own stays', '<title>Naps - a trial</title><h1>Naps - a trial</h1>', 'Naps - a trial'],
  ['an article is called what it prints', ARTICLE + SEARCHED, 'What naps do for recall'],
  ['any other page keeps its title', SEARCHED, 'Naps and recall: ten facts'],
  ['an unrelated heading is not taken', `${ARTICLE}<title>On naps</title><h1>Subscribe to our letter</h1>`, 'On naps'],
]);

const ANN = 'Ann Author';
const BOTH = 'Ann Author; Bo Writer';

check('authors', [
  ['a line with "By"', post('<p>By Ann Author and Bo Writer | March 9, 2020</p>'), BOTH],
  ['a line with "von"', post('<p>09.03.2020 von <a>Ann Author</a> und <a>Bo Writer</a></p>'), BOTH],
  ['a line above the heading', post('', '<p>Par Ann Author</p>'), ANN],
  ['a post is no name', post('<p>By Ann Author, Science Correspondent</p>'), ANN],
  ['a marked name', post('<div class=story__authors><a>Ann Author</a></div>'), ANN],
  ['a nickname', post('<p>Posted by <a>napper7</a></p>'), 'napper7'],
  ['the foot of a post', `<article>${post(PROSE.repeat(4))}<footer>Autor: Ann Author</footer></article>`, ANN],
  ['the byline beats the owner of the site', meta('author', 'Cy Scribe') + post('<p>By Ann Author</p>'), ANN],
  ['the byline adds a co-author', meta('author', ANN) + post('<p>By Ann Author &amp; Bo Writer</p>'), BOTH],
  ['a journal’s tags beat the page', meta('citation_author', ANN) + post('<p>By Cy Scribe</p>'), ANN],
  [
    'a blog may bear its writer’s name',
    meta('og:site_name', ANN) + jsonLd({ '@type': 'BlogPosting', author: ANN }),
    ANN,
  ],
  ['not the site', SITE + meta('author', 'The Daily Doze') + post(''), ''],
  ['not an account', meta('author', 'Administrator') + post('<p>Posted by <a>admin</a></p>'), ''],
  ['not a photographer', post('<p>Photo by Cy Scribe</p><p>Foto: <span class=author>Cy Scribe</span></p>'), ''],
  ['not a caption', post('<figure><figcaption>By Cy Scribe</figcaption></figure>'), ''],
  ['not a commenter', post('<ol id=comments><li class="author vcard"><b class=fn>Cy Scribe</b></ol>'), ''],
  ['not a teaser’s', post('<article><h3><a href=/b>On mood</a></h3>By <a rel=author>Cy Scribe</a></article>'), ''],
  ['not a subtitle', post('<h2>Von Schlaf und anderen Dingen</h2>'), ''],
  ['not a hidden line', post('<p hidden>By Cy Scribe</p>'), ''],
  ['not the subject of a wiki', meta('generator', 'MediaWiki 1.43') + post('<p>Author: Cy Scribe</p>'), ''],
  [
    'two with one initial both stay',
    ['Wang, Y.', 'Wang, Y.', ANN].map((name) => meta('citation_author', name)).join(''),
    `Y. Wang; Y. Wang; ${ANN}`,
  ],
]);

const DAY = '2020-03-09';
const published = (stamp) => meta('article:published_time', stamp);

check('date', [
  ['below the heading', post('<p>Montag, 9. März 2020</p>'), DAY],
  ['above the heading', post('', '<p>March 9th, 2020</p>'), DAY],
  ['on a calendar leaf', post('<div><b>09</b><i>Mar</i><b>2020</b></div>'), DAY],
  ['behind "a year ago"', post('<time datetime=2020-03-09T10:00>a year ago</time>'), DAY],
  ['in the address', post(''), DAY, '/2020/03/09/naps'],
  ['a number in the title is no day', post(''), '2020-03', '/2020/03/10-naps'],
  ['the printed day beats a time zone', published('2020-03-10T02:00Z') + post('<p>9 March 2020</p>'), DAY],
  ['a tag beats a later printed day', published(DAY) + post('<p>1 May 2021</p>'), DAY],
  ['publication beats an update', post('<p>Updated: 1 May 2021</p><p>Published 9 March 2020</p>'), DAY],
  [
    'one tag has the day that another lacks',
    meta('citation_date', '2020/03') + meta('prism.publicationName', 'Sleep') + meta('dc.date', DAY),
    DAY,
  ],
  ['not today in a masthead', post('', `<div>${new Date().toISOString().slice(0, 10)}</div>`), ''],
  ['not in the header of the site', post('', '<header>9 March 2020</header>'), ''],
  ['not a comment’s', post('<div class=comment><time pubdate>9 March 2020</time></div>'), ''],
  ['not a related article’s', post('<ul class=related-posts><li>9 March 2020</ul>'), ''],
  ['not in a sentence', post('<p>The trial that we describe here began on 9 March 2020 in a small town.</p>'), ''],
  ['not a day to come', post('<p>9 March 2190</p>'), ''],
]);

test('an author who is tagged once for each affiliation counts once', async ({ page }) => {
  const html = readFileSync(new URL('../fixtures/page-repeated-author.html', import.meta.url), 'utf8');
  expect((await read(page, html)).authors).toBe('Ada Lind; Ben Roe');
});
