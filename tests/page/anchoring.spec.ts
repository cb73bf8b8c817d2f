import { expect, test } from '@playwright/test';
import { bundleForPage } from '../support/page-module';

const INTRO = '<p>The league met on a wet Saturday, and the pitches held up better than feared.</p>';
const OUTRO = '<p>The next round is in March, when the northern clubs return from their break.</p>';
const ALPHA = 'Team Alpha won its match by twelve points after a long and tiring second half.';
const BETA = ALPHA.replace('Alpha', 'Beta');

let script: string;
test.beforeAll(async () => {
  script = await bundleForPage('lib/documents/web/page/anchoring/anchor.ts', 'Anchoring');
});

/** Takes the contents of #quote from one version of a page, and looks for them in the next. */
async function revisit(page, first, next) {
  await page.evaluate(script);
  return page.evaluate(
    async ([first, next]) => {
      const { body } = document;
      body.setHTMLUnsafe(first);
      const range = new Range();
      range.selectNodeContents(body.querySelector('#quote') ?? body.querySelector('#host').shadowRoot.firstChild);
      const anchor = JSON.parse(JSON.stringify(Anchoring.describeRange(body, range)));
      body.setHTMLUnsafe(next);
      const [{ state, range: found }] = await Anchoring.locateAll(body, [anchor]);
      return { anchor, state, text: found?.toString(), id: found?.startContainer.parentElement?.id };
    },
    [first, next ?? first],
  );
}

const quoted = (html) => `<span id="quote">${html}</span>`;

test('a lost sentence is missing, wherever a like one remains', async ({ page }) => {
  for (const layout of [
    (alpha) => `${INTRO}<p>${alpha} ${BETA}</p>${OUTRO}`,
    (alpha) => `${INTRO}<p>${BETA} ${alpha}</p>${OUTRO}`,
    (alpha) => `<p>${alpha}</p>${INTRO}${OUTRO}<p>${BETA}</p>`,
    (alpha) => `<p>${alpha} ${BETA}</p>`,
    (alpha) => `<p>${alpha}</p>${INTRO}${OUTRO}<p>${ALPHA}</p>`,
    (alpha) => `<p>Result: ${alpha} Full report.</p><p>Result: ${BETA} Full report.</p>`,
    (alpha) => `<p>${alpha}</p><p>${BETA}</p><p>${BETA.replace('Beta', 'Gamma')}</p>`,
  ]) {
    expect((await revisit(page, layout(quoted(ALPHA)), layout(''))).state, layout('*')).toBe('missing');
  }
});

test('a paragraph is followed when it moves, edited or not, whatever the scripts hold', async ({ page }) => {
  const first = `<script type="application/json">"${ALPHA}"</script><p>${quoted(ALPHA)}</p>${INTRO}${OUTRO}`;
  const edited = ALPHA.replace('twelve', 'two');
  expect(await revisit(page, first, `${INTRO}${OUTRO}<p>${ALPHA}</p>`)).toMatchObject({ state: 'exact', text: ALPHA });
  expect(await revisit(page, first, `${INTRO}${OUTRO}<p>${edited}</p>`)).toMatchObject({
    state: 'changed',
    text: edited,
  });
});

test('of many identical rows, the one that was quoted is found', async ({ page }) => {
  const rows = '<p>No change was seen.</p>'.repeat(30);
  expect((await revisit(page, `${rows}<p>${quoted('No change was seen.')}</p>${rows}`)).id).toBe('quote');
});

test('an anchor holds the shown text, with a line feed between blocks', async ({ page }) => {
  const html = `<h1>Naps</h1><div id="quote"><p>One\n   two<span hidden>secret</span></p><p>th<b>re</b>e</p></div>End`;
  const { anchor, state } = await revisit(page, html, '<h1>Naps</h1><p>One <i>two</i> three</p>End');
  expect(anchor).toMatchObject({ exact: 'One two\nthree', prefix: 'Naps\n', suffix: '\nEnd', position: { start: 4 } });
  expect(state).toBe('exact');
});

test('in preformatted text, lines and columns are parted', async ({ page }) => {
  const { anchor, state } = await revisit(page, `<pre>${quoted('Mean recall    12%\nMean mood\t3')}</pre>`);
  expect([anchor.exact, state]).toEqual(['Mean recall\n12%\nMean mood\n3', 'exact']);
});

test('a quote in a shadow root has the page around it as context', async ({ page }) => {
  const html = `${INTRO}<div id="host"><template shadowrootmode="open"><p>${ALPHA}</p></template></div>${OUTRO}`;
  const { anchor, state, text } = await revisit(page, html);
  expect([state, text]).toEqual(['exact', ALPHA]);
  expect(anchor.prefix).toMatch(/than feared\.\n$/);
  expect(anchor.suffix).toMatch(/^\nThe next round/);
});

test('a selection of the whole page holds all of its text', async ({ page }) => {
  await page.setContent(`<title>League</title><p>${ALPHA}</p><p>${BETA}</p>`);
  await page.evaluate(script);
  const quotes = await page.evaluate(() =>
    [document.body, document.documentElement].map((whole) => {
      const range = new Range();
      range.selectNodeContents(whole);
      return Anchoring.describeRange(document.body, range).exact;
    }),
  );
  expect(quotes).toEqual([`${ALPHA}\n${BETA}`, `${ALPHA}\n${BETA}`]);
});

test('a selection of a megabyte is described and found', async ({ page }) => {
  const lines = Array.from(
    { length: 20_000 },
    (_, day) => `<p>On day ${day} the group slept for as long as it liked.</p>`,
  );
  const { anchor, state } = await revisit(page, `${INTRO}<div id="quote">${lines.join('')}</div>`);
  expect(anchor.exact.length).toBeGreaterThan(1_000_000);
  expect(state).toBe('exact');
});

test('the body of a frame serves as the root', async ({ page }) => {
  await page.setContent(`<iframe srcdoc="${INTRO}<p>${ALPHA}</p>"></iframe>`);
  await page.evaluate(script);
  const found = await page.evaluate(async () => {
    const { body } = frames[0].document;
    const range = new Range();
    range.selectNode(body.lastChild);
    const [location] = await Anchoring.locateAll(body, [Anchoring.describeRange(body, range)]);
    return location.range.toString();
  });
  expect(found).toBe(ALPHA);
});

const sentence = (middle) =>
  `${INTRO}<p id=quote>The dish held ${middle} cells by the end of the second day.</p>${OUTRO}`;

for (const [change, first, next, state] of [
  ['is struck out', 'some', '<del>some</del>', 'changed'],
  ['is no longer struck out', '<s>some</s>', 'some', 'changed'],
  ['loses its exponent', '10<sup>6</sup>', '106', 'changed'],
  ['gains an exponent', '106', '10<span style="vertical-align:super">6</span>', 'changed'],
  ['is struck out in other markup', '<s>some more</s>', '<del>some</del> <del><b>more</b></del>', 'exact'],
  ['has its exponent in other markup', '10<sup>6</sup>', '10<sup><i>6</i></sup>', 'exact'],
  ['has the marker of its note lowered', '40<sup><a href=#n>3</a></sup>', '40<a href=#n>3</a>', 'exact'],
]) {
  test(`a quote in which a word ${change} is ${state}`, async ({ page }) => {
    expect((await revisit(page, sentence(first), sentence(next))).state).toBe(state);
  });
}

test('a quote far down a very long page is found again among its copies', async ({ page }) => {
  const filler = `<p>${'Nothing of note was said at this point. '.repeat(25)}</p>`.repeat(900);
  const html = `${filler}<p>Before. ${ALPHA}</p>${INTRO}<p id=quote>${ALPHA}</p>${OUTRO}${filler}`;
  expect(await revisit(page, html)).toMatchObject({
    state: 'exact',
    id: 'quote',
    anchor: { rivals: { same: expect.any(Number) } },
  });
});
