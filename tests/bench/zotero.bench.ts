import { Argus } from '../support/launch';
import { authors, lineBox, Zotero } from '../support/zotero';
import { round } from './figures';
import { createProse } from './sample-library';

const PATIENCE = { timeout: 600_000 };
const WORKS = 5000;

/** Each work has an abstract and a PDF. Every second has tags, every tenth a note, and every tenth four highlights. */
function fill(zotero) {
  const { sentence } = createProse(1);
  const collections = Array.from({ length: 20 }, (_, index) => zotero.addCollection(`Collection ${index}`));
  for (let index = 0; index < WORKS; index++) {
    const work = zotero.add({
      title: sentence(),
      creators: authors(`Author${index % 1500}, Ann`, `Writer${index % 700}, Bo`, 'Third, Cy'),
      abstractNote: Array.from({ length: 8 }, sentence).join(' '),
      publicationTitle: `Journal ${index % 200}`,
      volume: String(1 + (index % 60)),
      pages: `${index}-${index + 12}`,
      date: `${1975 + (index % 50)}-03`,
      DOI: `10.1234/work.${index}`,
      url: `https://example.org/works/${index}`,
      citationKey: `work${index}`,
      collections: [collections[index % 20].key],
      tags: index % 2 ? [] : [{ tag: `topic ${index % 90}` }, { tag: 'to read' }],
    });
    const pdf = zotero.addPdf(work, `Work ${index}.pdf`, 1e6);
    if (index % 10 === 1) zotero.addChild(work, { itemType: 'note', note: `<p>${sentence()}</p>` });
    for (let pageIndex = 0; index % 10 === 0 && pageIndex < 4; pageIndex++)
      zotero.annotate(
        pdf,
        sentence(),
        { pageIndex, rects: [lineBox(0)] },
        { annotationComment: pageIndex ? '' : sentence() },
      );
  }
}

/** In the panel of a fresh library: from "Continue" to "Imported", and then from "Continue" to "Nothing to add". */
export async function run() {
  const zotero = await Zotero.start();
  fill(zotero);
  const argus = await Argus.launch();
  try {
    const panel = await argus.panel();
    await panel.evaluate((zoteroPort) => chrome.storage.local.set({ zoteroPort }), zotero.port);
    const press = (name) => panel.getByRole('button', { name, exact: true }).click(PATIENCE);
    async function connect() {
      await press('Menu');
      await panel.getByRole('menuitem', { name: 'Import…' }).click();
      await press('Connect Zotero…');
      await press('Continue');
      return performance.now();
    }

    const start = await connect();
    await press('Import');
    const previewMs = round(performance.now() - start);
    await panel.getByText(/^Imported /).waitFor(PATIENCE);
    const importMs = round(performance.now() - start);
    await press('Later');

    const repeatStart = await connect();
    await panel.getByText('Nothing to add').waitFor(PATIENCE);
    const repeatMs = round(performance.now() - repeatStart);
    const [sources, captures] = [(await argus.rows('sources')).length, (await argus.rows('captures')).length];
    return { previewMs, importMs, repeatMs, sources, captures };
  } finally {
    await argus.close();
    await zotero.stop();
  }
}
