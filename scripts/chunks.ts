import { basename, dirname } from 'node:path';

interface ModuleGraph {
  getModuleInfo(id: string): { importers: readonly string[] } | null;
}

/** Each chunk has what the panel shares with these pages, and needs only the chunks above it. */
const CHUNKS = {
  frames: ['review', 'note', 'composer'],
  ui: ['finding', 'reader'],
  screens: ['workspace', 'options', 'welcome', 'help'],
};

/** The pages that load a module as they start. */
function pagesOf(id: string, graph: ModuleGraph): string[] {
  const importers = new Set([id]);
  for (const each of importers) for (const next of graph.getModuleInfo(each)?.importers ?? []) importers.add(next);
  return [...importers].filter((each) => each.endsWith('.html')).map((page) => basename(dirname(page)));
}

/**
 * Left alone, the bundler cuts the panel's first code wherever another screen shares some of it, into over fifty
 * files. Each is a trip to the browser's process, and together they would be most of the wait for the first card.
 */
export function panelChunkOf(id: string, graph: ModuleGraph): string | undefined {
  const pages = pagesOf(id, graph);
  if (!pages.includes('sidepanel')) return undefined;
  return Object.entries(CHUNKS).find(([, sharers]) => sharers.some((page) => pages.includes(page)))?.[0];
}
