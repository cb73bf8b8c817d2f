import { expect, type Page, test } from '@playwright/test';
import fc from 'fast-check';
import { bundleForPage } from '../support/page-module';
import { QUOTE_CASES } from './quote-cases';

const KATEX = `<span class=katex><span class=katex-mathml style="position:absolute;clip:rect(1px,1px,1px,1px)"><math><semantics><mi>r</mi><annotation encoding=application/x-tex>r^2+1</annotation></semantics></math></span><span class=katex-html><span id=r>r</span><span id=two>2</span>+1</span></span>`;

let page: Page;
test.beforeAll(async ({ browser }) => {
  page = await browser.newPage();
  await page.evaluate(await bundleForPage('lib/documents/web/page/quote/quote-text.ts', 'text'));
  await page.evaluate(await bundleForPage('lib/documents/web/page/quote/quote-context.ts', 'context'));
  await page.evaluate(await bundleForPage('lib/documents/web/page/quote/cross-check.ts', 'check'));
  await page.evaluate(await bundleForPage('lib/documents/web/page/quote/read-range.ts', 'reader'));
});

/** Selects from « to », or else the contents of `#q`. */
function read(html) {
  return page.evaluate((html) => {
    document.body.setHTMLUnsafe(html);
    const range = new Range();
    range.selectNodeContents(document.querySelector('#q') ?? document.body);
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      for (const [mark, set] of Object.entries({ '«': 'setStart', '»': 'setEnd' })) {
        const offset = node.data.indexOf(mark);
        if (offset < 0) continue;
        node.deleteData(offset, 1);
        range[set](node, offset);
      }
    }
    const [quote, { departures }] = [text.quoteText(range), reader.readRange(range)];
    // The cross-check must pass every right quote, and no quote with a letter more.
    const passes = (words) => check.matchesSelection(words, { range, plain: '', raw: String(range) }, departures);
    if (!passes(quote)) throw new Error(`The cross-check doubts “${quote}”`);
    if (!departures.hasShadow && passes(`x${quote}`)) throw new Error(`The cross-check passes “x${quote}”`);
    return { text: quote, ...context.quoteContext(range) };
  }, html);
}

for (const [name, html, text] of QUOTE_CASES) {
  test(name, async () => expect((await read(html)).text).toBe(text));
}

test('a selection may start and end inside words and blocks', async () => {
  expect((await read('<p>One t«wo <b>three</b></p><ul><li>fo»ur</li></ul>')).text).toBe('wo three\n\nfo');
  expect((await read('<p>«One.</p><p>»Two.</p>')).text).toBe('One.');
  expect((await read('<p>10<sup>«23»</sup></p>')).text).toBe('23');
});

test('a selection inside struck-out text is marked as struck, once', async () => {
  expect(await read('<p>It <del>rose «by 12» points</del> fell.</p>')).toMatchObject({
    before: 'It ~~rose~~ ',
    text: '~~by 12~~',
    after: ' ~~points~~ fell.',
  });
  expect((await read('<del><p>It <b>«rose»</b>.</p></del>')).text).toBe('~~rose~~');
  expect((await read('<p id=q>It <del>rose <s>far</s></del> fell.</p>')).text).toBe('It ~~rose far~~ fell.');
});

test('however struck and standing words nest, the marks enclose just the struck ones', async () => {
  const { markup } = fc.letrec((tie) => ({
    markup: fc.array(fc.oneof({ maxDepth: 4 }, fc.constantFrom('word', ' ', 'word '), tie('element')), {
      maxLength: 4,
    }),
    element: fc.tuple(fc.constantFrom('del', 's', 'b', 'div', 'pre'), tie('markup')),
  }));
  const write = (parts, isStruck) =>
    parts
      .map((part) => {
        if (typeof part === 'string') return part.replace('word', isStruck ? 'x' : 'o');
        const [tag, inner] = part;
        return `<${tag}>${write(inner, isStruck || tag === 'del' || tag === 's')}</${tag}>`;
      })
      .join('');
  for (const parts of fc.sample(markup, { seed: 1, numRuns: 150 })) {
    const html = write(parts, false);
    const { text } = await read(html);
    expect(text.replace(/~~x([x\s]*x)?~~/g, ''), html).toMatch(/^[o\s]*$/);
    expect(text.replace(/[~\s]/g, ''), html).toBe(html.replace(/[^xo]/g, ''));
  }
});

test('a box that the line does not cross is not marked as struck', async () => {
  expect((await read('<del>Old <b style="display:inline-block">«New»</b></del>')).text).toBe('New');
  expect((await read('<del>Old <b style="position:absolute">«New»</b></del>')).text).toBe('New');
});

test('a formula that is partly selected is quoted whole, and one that is only touched is not', async () => {
  expect(await read(`<p>«So ${KATEX.replace('>2<', '>2»<')} grows.</p>`)).toMatchObject({
    text: 'So $r^2+1$',
    after: ' grows.',
  });
  expect((await read(`<p>So ${KATEX.replace('>2<', '>«2»<')} grows.</p>`)).text).toBe('$r^2+1$');
  expect((await read(`<p>«So ${KATEX.replace('id=r>', 'id=r>»')} grows.</p>`)).text).toBe('So');
});

test('a selection in slotted text takes in what is drawn between its ends', async () => {
  const card = '<template shadowrootmode=open><slot name=a></slot> not <slot></slot></template>';
  expect((await read(`<x-card>${card}<b slot=a>It «did</b>fall» far</x-card>`)).text).toBe('did not fall');
});

test('a megabyte of text and a very deep page are read in full', async () => {
  const { text } = await read(`<div id=q>${`<p>${'word '.repeat(199)}<b>last</b></p>`.repeat(1000)}</div>`);
  expect(text.length).toBe(1000 * 999 + 999 * 2);
  const deep = await page.evaluate(() => {
    let inner = document.body;
    inner.replaceChildren();
    for (let depth = 0; depth < 1500; depth++) {
      inner.append('a');
      inner = inner.appendChild(document.createElement('span'));
    }
    const range = new Range();
    range.selectNodeContents(document.body);
    return text.quoteText(range);
  });
  expect(deep).toBe('a'.repeat(1500));
});

test('the context is the surrounding sentences and the heading above', async () => {
  const html = `<h1>Sleep</h1><h2>Results</h2><aside><h3>Advert</h3></aside>
    <p>Far off. We tested naps. Overall,« recall rose »by a third<sup>[2]</sup>. Mood did not. Far on.</p><h2>Next</h2>`;
  expect(await read(html)).toEqual({
    heading: 'Results',
    before: 'We tested naps. Overall, ',
    text: 'recall rose',
    after: ' by a third. Mood did not.',
  });
});

test('the context crosses paragraphs, but no heading or menu', async () => {
  const html = '<nav>Home</nav><p>Before.</p><p id=q>Quote.</p><p>After.</p><h2>Next</h2><p>Other.</p>';
  expect(await read(html)).toEqual({ before: 'Before.\n\n', text: 'Quote.', after: '\n\nAfter.' });
});

test('the context of an endless sentence is cut at a word', async () => {
  const { before, after } = await read(`<p>${'word '.repeat(9000)}«here»${' word'.repeat(9000)}</p>`);
  expect(before).toMatch(/^…(word ){50,60}$/);
  expect(after).toMatch(/^( word){50,60}…$/);
});
