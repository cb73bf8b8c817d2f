// The library is that of the `texts` benchmark, written straight into a mirror. Memory is read from /proc, so this needs Linux.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installedHost } from '../host/installed-host';
import { connectExtension } from '../host/stand-in-extension';
import { StandInLibrary } from '../host/stand-in-library';
import { connectAssistant } from '../support/assistant';
import { percentile, round } from './figures';
import { createProse, sampleLibrary } from './sample-library';

const SOURCES = 2000;
const WORDS = 8000;

/** The export dialog's rule of thumb. */
const BYTES_PER_TOKEN = 3.5;

async function timed(work) {
  const startedAt = performance.now();
  const result = await work();
  return [round(performance.now() - startedAt), result];
}

async function mirroredSample(cleanUp) {
  const computer = await installedHost({ global_keys: false }, cleanUp);
  const library = new StandInLibrary();
  const files = join(computer.folderOf(library), 'files');
  mkdirSync(files, { recursive: true });
  for (const { table, row, hash, bytes } of sampleLibrary(SOURCES * 10, { textWords: WORDS })) {
    if (table) library.put(table, row);
    else writeFileSync(join(files, hash), bytes);
  }
  await (await connectExtension(computer, { library, cleanUp })).quit();
  return computer;
}

/** One start of the server, with searches of one to four words that are common or rare, and whole questions. */
async function serve(setUp) {
  const { words, sentence } = createProse(3);
  const [readyMs, assistant] = await timed(() => connectAssistant(setUp));
  const search = (query) => timed(() => assistant.result('search_library', { query }));
  const [firstSearchMs] = await search('which were');
  const { results } = await assistant.call('search_library', { query: 'the', session: 'session_0' });
  const text = results.map((result) => `“${result.text}” [@${result.cite_key}]`).join('\n\n');
  const [checkMs] = await timed(() => assistant.call('check_quotations', { text }));
  const searches = [];
  for (let turn = 0; turn < 200; turn++) searches.push(await search(turn % 5 ? words(turn % 5) : sentence()));
  const tokensOf = (part) =>
    Math.max(...searches.map(([, result]) => Buffer.byteLength(part(result)))) / BYTES_PER_TOKEN;
  const figures = {
    readyMs,
    firstSearchMs,
    searchP95Ms: percentile(
      searches.map(([ms]) => ms),
      95,
    ),
    megabytes: round(readFileSync(`/proc/${assistant.pid()}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1] / 1024),
    searchTokens: Math.round(tokensOf(({ content }) => content[0].text)),
    checkMs,
  };
  await assistant.close();
  return figures;
}

export async function run() {
  const cleanUps = [];
  try {
    const computer = await mirroredSample((cleanUp) => cleanUps.unshift(cleanUp));
    const { stdout: setUp } = await computer.argus(['mcp', '--print-config']);
    // The first start also indexes the texts, which its check waits for.
    const firstStart = await serve(setUp);
    return { ...(await serve(setUp)), firstStart };
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
