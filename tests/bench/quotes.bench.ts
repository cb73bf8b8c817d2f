// What a key press spends on a quote's text, its context and its source, on a made page of 500 KB and one of 1 MB of text.
import { chromium } from 'playwright-core';
import { bundleForPage } from '../support/page-module';
import { browserPath, OFFLINE_FLAGS } from '../support/programs';
import { percentile, round } from './figures';

const SENTENCE = 'Naps improved <a href="/recall">recall</a> in every age group that the trial enrolled. ';
const SECTION = `<h2>Results</h2><p>${SENTENCE.repeat(10)}About 10<sup>6</sup> cells<sup><a href="#n">[1]</a></sup>.</p>`;

// Runs in the page.
function measure(selector) {
  const elements = [...document.querySelectorAll(selector)];
  return elements
    .filter((_, index) => index % 5 === 0)
    .map((element) => {
      const range = new Range();
      range.selectNodeContents(element);
      const start = performance.now();
      Quoting.quoteText(range);
      Context.quoteContext(range);
      Metadata.readMetadata(document);
      return performance.now() - start;
    });
}

export async function run() {
  const browser = await chromium.launch({ executablePath: browserPath, args: OFFLINE_FLAGS });
  try {
    const page = await browser.newPage();
    await page.evaluate(await bundleForPage('lib/documents/web/page/quote/quote-text.ts', 'Quoting'));
    await page.evaluate(await bundleForPage('lib/documents/web/page/quote/quote-context.ts', 'Context'));
    await page.evaluate(await bundleForPage('lib/documents/web/page/metadata/describe-page.ts', 'Metadata'));

    await page.setContent(SECTION.repeat(500_000 / SECTION.length));
    await page.screenshot();
    const paragraphs = await page.evaluate(measure, 'p');
    await page.setContent(SECTION.repeat(1_000_000 / SECTION.replace(/<.*?>/g, '').length));
    await page.screenshot();
    const [whole] = await page.evaluate(measure, 'body');
    return {
      firstParagraphMs: round(paragraphs[0]),
      paragraphP50Ms: percentile(paragraphs, 50),
      paragraphP95Ms: percentile(paragraphs, 95),
      megabyteMs: round(whole),
    };
  } finally {
    await browser.close();
  }
}
