// 1,000 captures and about as many connections, with all 20 subtopics open, in the built extension.
import { drawnGraph } from '../support/connecting';
import { Argus } from '../support/launch';
import { sampleGraph } from '../support/sample-graph';
import { stock } from '../support/stock';
import { round } from './figures';

/** Pairs of neighbours whose boxes meet as Cytoscape draws them, labels included. */
function countOverlaps(nodes) {
  const meet = ({ box: a }, { box: b }) => a.x1 < b.x2 && b.x1 < a.x2 && a.y1 < b.y2 && b.y1 < a.y2;
  return nodes.flatMap((node, index) =>
    nodes.slice(0, index).filter((other) => other.parent === node.parent && meet(node, other)),
  ).length;
}

export async function run() {
  const argus = await Argus.launch();
  try {
    await stock(argus, ...sampleGraph({ count: 1000, themes: 5, subtopics: 4, connections: 1000 }));
    const page = await argus.panel();
    await page.getByRole('button', { name: 'Graph' }).click();
    await drawnGraph(page);

    // The list opens groups without laying them out, so one layout then places every capture.
    const asList = page.getByRole('button', { name: 'Show as a list' });
    await asList.click();
    const closed = page.locator('details:not([open]) > summary');
    await page.locator('summary').first().waitFor();
    while (await closed.count()) await closed.first().click();
    await page.evaluate(() => performance.clearMeasures());
    await asList.click();
    await page.locator('.graph-canvas[aria-busy="false"]').waitFor();

    const { nodes, edges } = await drawnGraph(page);
    const items = nodes.filter(({ kind }) => kind === 'item');
    return {
      nodes: items.length,
      edges: edges.length,
      layoutMs: round(await page.evaluate(() => performance.getEntriesByName('graph layout')[0].duration)),
      overlaps: countOverlaps(nodes.filter(({ kind }) => kind !== 'item')),
      nodeOverlaps: countOverlaps(items),
    };
  } finally {
    await argus.close();
  }
}
