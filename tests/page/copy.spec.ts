import { expect, type Page, test } from '@playwright/test';
import fc from 'fast-check';
import { bundleForPage } from '../support/page-module';
import { QUOTE_CASES } from './quote-cases';

const PROSE = 'The adults slept in a quiet room, and a nurse noted when each of them woke and how they felt. '.repeat(
  9,
);
const articleWith = (html) => `<article><h1>On naps</h1><p>${PROSE}</p>${html}<p>${PROSE}</p></article>`;
const bare = (text) => text.replace(/[^\S\f]/g, '');

let page: Page;
test.beforeAll(async ({ browser }) => {
  page = await browser.newPage();
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '<!doctype html><title>On naps' }));
  await page.goto('http://naps.test/study');
  for (const name of ['snapshot', 'compose-copy', 'write-copy', 'copy-text', 'pictures'])
    await page.evaluate(await bundleForPage(`lib/documents/web/page/copy/${name}.ts`, `_${name.replace('-', '_')}`));
});

/** With `mayAdd`, the quotes have anchors, and so are added as they are where the page lacks them. */
function copyOf(html, quotes = [], mayAdd = false) {
  return page.evaluate(
    async ([html, texts, mayAdd]) => {
      document.body.setHTMLUnsafe(html);
      const parts = await Array.fromAsync(_snapshot.snapshotParts());
      const snapshot = { ...parts.at(-1).end, url: location.href, tokens: parts.flatMap(({ tokens }) => tokens) };
      const quotes = texts.map((text) => ({ text, ...(mayAdd && { anchor: { exact: text } }) }));
      const { article, ...composed } = _compose_copy.composeCopy([snapshot], document.title, quotes);
      const file = _write_copy.writeCopy(article, { url: location.href, title: document.title, createdAt: '2026' });
      return { ...composed, file, body: file.split('<body>')[1], ..._copy_text.textOfCopy(file) };
    },
    [html, quotes, mayAdd],
  );
}

test('a copy says what each quote from its page says', async () => {
  const lacking = [];
  for (const [name, html, quote] of QUOTE_CASES) {
    const { text } = await copyOf(articleWith(html), [quote]);
    // Where the quote had to guess that a word was hidden, or passed over a field, the copy has a gap.
    if (!bare(/color:|<input/.test(html) ? text.replaceAll('\f', '') : text).includes(bare(quote)))
      lacking.push([name, quote, text.replaceAll(PROSE.trim(), '…')]);
  }
  // The labels of a drawing are added only as a quote.
  expect(lacking.filter(([name]) => !QUOTE_CASES.find(([other]) => other === name)[1].includes('<svg'))).toEqual([]);
});

test('a sentence keeps the phrases that an extractor takes for clutter', async () => {
  const sentence =
    'It was <span class=share>not</span> seen <time class=date>in May</time> by <b class=author>Oak</b>.';
  const { text } = await copyOf(articleWith(`<p>${sentence} ${PROSE}</p>`));
  expect(text).toContain('It was not seen in May by Oak.');
});

test('words that cannot be seen, and all that was typed, stay out even when they are quoted', async () => {
  const hiding = ['display:none', 'visibility:hidden', 'opacity:0', 'font-size:0', 'color:white'];
  const unseen = [...hiding, 'position:absolute;left:-9999px'].map((style) => `<span style="${style}">secret</span>`);
  const { file } = await copyOf(
    articleWith(`<p>Seen ${unseen.join(' ')} too.</p><details><summary>More</summary>secret</details>
      <script type="application/ld+json">{"@type":"Article","articleBody":"${'secret '.repeat(900)}"}</script>
      <p><input value=secret><textarea>secret</textarea><select><option>secret</select></p>
      <div contenteditable><p>My secret draft</p></div><div role=textbox>secret</div>`),
    ['My secret draft'],
    true,
  );
  expect(file).toContain('Seen');
  expect(file).not.toContain('secret');
});

test('no sentence is read on over what is left out, or over words that may be hidden', async () => {
  const mask = 'mask-image:linear-gradient(#0000,#0000)';
  for (const between of [
    '<output>not</output>',
    '<span contenteditable>not</span>',
    '<input value=not>',
    '<svg width=30 height=20><text y=15>not</text></svg>',
    '<span style="color:white">not</span>',
    `<span style="${mask}">not</span>`,
    '</p><nav>not at all</nav><p>',
    '</p><iframe></iframe><p>',
  ]) {
    const { text } = await copyOf(articleWith(`<p>${PROSE} It is ${between} safe for all. ${PROSE}</p>`));
    expect(text, between).toMatch(/It is\f(not\f)?safe for all/);
  }
});

test('a quote that runs from the page into an editor is not added', async () => {
  const { file } = await copyOf(
    articleWith('<p>Reply:</p><div contenteditable>My secret</div>'),
    ['Reply: My secret'],
    true,
  );
  expect(file).not.toContain('secret');
});

test('the file has one article, and nothing that can run, style or ask', async () => {
  const { body } = await copyOf(
    articleWith(`<p style="color:red" onclick="go()" class=x id=y>${PROSE} <a href="/more" ping="/p">here</a>
      <a href="javascript:go()">run</a> <a href="data:image/png;base64,AA">data</a> &lt;script&gt;
      <math href="/m"><mtext><img src="/x.png"><style>*{}</style></mtext><mi style="color:red">x</mi></math></p>
      <video poster="/v.png"></video><iframe></iframe><form action="/f"><button>Send</button></form><article>${PROSE}</article>`),
  );
  expect(new Set(body.match(/(?<=<)[a-z]\w*/g))).toEqual(
    new Set(['article', 'div', 'h1', 'hr', 'p', 'a', 'math', 'mtext', 'mi']),
  );
  expect(body.match(/<article/g)).toHaveLength(1);
  expect(body.match(/ (?!alttext)[\w-]+="[^"]*"/g)).toEqual([
    ' dir="ltr"',
    ' href="http://naps.test/more"',
    ' class="gap"',
  ]);
});

test('tables, formulas and notes keep their form, and headings are places', async () => {
  const { body, text, places } = await copyOf(
    articleWith(`<h2>Dose</h2><table><tr><th><th>Minutes<tr><td>Young<td>20</table>
      <p>So <math><msup><mi>r</mi><mn>2</mn></msup></math> grew<sup><a href="#n1">1</a></sup>. ${PROSE}</p>`),
  );
  expect(body).toContain('<tr><th></th><th>Minutes</th></tr>');
  expect(body).toContain('<math alttext="r^2"><msup><mi>r</mi><mn>2</mn></msup></math> grew<sup role="doc-noteref">');
  expect(text.slice(places[1].start)).toMatch(/^Dose\n\n\tMinutes\nYoung\t20\n\nSo \$r\^2\$ grew\. The/);
  expect(places.map(({ heading }) => heading)).toEqual(['On naps', 'Dose']);
});

test('a quote from outside the article stands apart, and is no new edition', async () => {
  const html = `${articleWith('')}<nav>Home</nav><aside><template shadowrootmode=open><p>In a shadow.</p></template></aside>
    <nav>More</nav><footer><div><template shadowrootmode=open><p>In a shadow.</p></template></div></footer>`;
  const [plain, widened] = [await copyOf(html), await copyOf(html, ['a shadow', 'Gone by now.'], true)];
  expect(plain.text).not.toContain('shadow');
  expect(widened.text.split('\f').slice(1)).toEqual(['In a shadow.', 'Gone by now.']);
  expect(widened.edition).toBe(plain.edition);
});

test('a figure or a word makes a new edition, and a clock does not', async () => {
  const editionOf = async (clock, minutes) =>
    (await copyOf(articleWith(`<p>${clock}</p><table><tr><td>Young<td>${minutes}<tr><td>Old<td>9</table>`))).edition;
  expect(await editionOf('Now 12:04', '1:20')).toBe(await editionOf('Now 12:05', '1:20'));
  expect(await editionOf('Now 12:04', '1:20')).not.toBe(await editionOf('Now 12:04', '1:21'));
});

test('teasers are left out with their label, and a list or a table with links in it stays whole', async () => {
  const link = (words) => `<a href="/other">${words}</a>`;
  const { text } = await copyOf(
    articleWith(`<p>Do not miss</p><p>${link('Ten pillows we love')}</p><p>${PROSE}</p>
      <ul><li>${link('The first nap trial')}<li>A second, unpublished</ul><p>${PROSE}</p>
      <table><tr><td>${link('Isle of Naps')}<td>20<tr><td>${link('Bay of Dreams')}<td>35</table>`),
  );
  expect(text).not.toMatch(/miss|pillows/);
  expect(text).toContain('The first nap trial\nA second, unpublished');
  expect(text).toContain('Isle of Naps\t20\nBay of Dreams\t35');
});

test('a page of very many elements is cut down to the one that says it is the article', async () => {
  const { text } = await copyOf(
    `<p>Welcome</p><main>${'<p>Naps <b>do</b> <i>help</i> <u>us</u>.</p>'.repeat(2600)}</main>`,
  );
  expect(text).toBe(Array(2600).fill('Naps do help us.').join('\n\n'));
});

test('a page with no article is kept whole', async () => {
  const { text, isWholePage } = await copyOf('<nav>Home</nav><main>Sign in</main><footer>Since 1999</footer>');
  expect({ text, isWholePage }).toEqual({ text: 'Sign in\n\nSince 1999', isWholePage: true });
});

test('however a page is nested, a quote of all of it has its words in order', async () => {
  const tags = ['div', 'p', 'span', 'b', 'li', 'ul', 'h2', 'a', 'table', 'td', 'blockquote', 'pre', 'section'];
  const token = fc.oneof(
    fc.constantFrom(...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`]), '<br>', '<i style="display:block">'),
    fc.nat(999).map((number) => `w${number} `),
  );
  const wordsIn = (text) => text.match(/w\d+/g) ?? [];
  const property = fc.asyncProperty(fc.array(token, { minLength: 10, maxLength: 50 }), async (tokens) => {
    const words = await page.evaluate((html) => {
      document.body.setHTMLUnsafe(html);
      return document.body.textContent;
    }, tokens.join(''));
    const { text } = await copyOf(tokens.join(''), [words]);
    expect(wordsIn(text)).toEqual(wordsIn(words));
  });
  await fc.assert(property, { seed: 5, numRuns: 60 });
});

test('a picture is asked for with cookies only at its own origin, and never at another local address', async () => {
  const credentialsFor = (address, from = 'https://naps.test/study') =>
    page.evaluate(([address, from]) => _pictures.requestFor(address, from)?.credentials, [address, from]);
  expect(await credentialsFor('https://naps.test/a.png')).toBe('include');
  expect(await credentialsFor('https://pictures.test/a.png')).toBe('omit');
  expect(await credentialsFor('http://localhost:1/a.png', 'http://localhost:1/')).toBe('include');
  for (const host of ['localhost', 'a.localhost', '127.0.0.1', '0x7f.1', '[::1]', 'printer', 'printer.local.'])
    expect(await credentialsFor(`http://${host}/a.png`), host).toBeUndefined();
  for (const address of ['file:///a.png', 'blob:https://naps.test/1', ''])
    expect(await credentialsFor(address), address).toBeUndefined();
});
