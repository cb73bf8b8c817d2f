import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { StandInLibrary } from '../host/stand-in-library';
import { subscribe } from '../support/socket-client';
import { namesIn, newUser, onWindows, WORDS, windows } from './user';
import { NODE } from './wine';

onWindows();

test('frames of every length and above a megabyte reach the mirror and the socket unchanged, also after a restart', async () => {
  const user = await newUser();
  await user.install();
  const edge = await user.openEdge();
  const { library } = edge;
  // Among these lengths are the bytes that a stream in text mode takes for a line's end, or for the file's.
  const texts = [...Array.from({ length: 256 }, (_, length) => WORDS + 'x'.repeat(length)), 'é'.repeat(900_000)];
  for (const text of texts) {
    library.capture(text);
    expect(await edge.sync()).toEqual({ durable: true });
  }
  const sorted = (list) => JSON.stringify(list.toSorted());
  await expect.poll(() => sorted(user.textsOnDisk(library)) === sorted(texts)).toBe(true);
  expect(await user.argus(['press', '7'])).toMatchObject({ code: 0, stdout: 'Did capture_green\n' });
  expect([edge.frames, edge.status.problems]).toEqual([[], []]);
  await edge.quit();
  expect(namesIn(`${user.home}\\run`)).toEqual([]);

  await user.openEdge({ library });
  const { session } = await subscribe(user.port);
  expect(sorted(session.captures.map(({ text }) => text)) === sorted(texts)).toBe(true);
});

test('the mirror outlasts a scanner that holds its files', async () => {
  const user = await newUser();
  await user.install();
  const edge = await user.openEdge();
  const { library } = edge;
  const { id } = library.capture('To be erased');
  await edge.sync();
  await expect.poll(() => user.textsOnDisk(library)).toEqual(['To be erased']);

  const log = `${user.home}\\sessions\\${library.id}\\library.jsonl`;
  const reading = `require('fs').openSync(process.argv[1]); console.log('open'); process.stdin.resume()`;
  const reader = windows.spawn(NODE, ['-e', reading, log]);
  await new Promise((opened) => reader.stdout.once('data', opened));
  const unlock = await windows.lock(user.sessionPath(library));
  library.erase('captures', id);
  library.capture(WORDS);
  await edge.sync();
  await expect.poll(() => edge.problems('mirror')).not.toEqual([]);
  unlock();
  reader.kill();

  await expect.poll(() => user.textsOnDisk(library)).toEqual([WORDS]);
  await expect.poll(() => readFileSync(windows.local(log), 'utf8')).not.toContain('To be erased');
  await expect.poll(() => edge.problems('mirror')).toEqual([]);
});

test('two computers pass files through a synced folder', async () => {
  const sync_dir = 'C:\\Zoë Müller\\OneDrive - Université\\ARGUS';
  mkdirSync(windows.local('C:\\Zoë Müller\\OneDrive - Université'));
  const edges = [];
  for (const user of [await newUser({ sync_dir }), await newUser({ sync_dir })]) {
    await user.install();
    edges.push(await user.openEdge());
  }
  const [laptop, desktop] = edges.map(
    ({ link }) =>
      (name, given) =>
        link.call(name, { folder: sync_dir, ...given }),
  );
  await laptop('listSyncFiles', { create: true });
  expect(await desktop('listSyncFiles', { create: false })).toEqual([]);
  const noticed = edges[1].folderChanges;

  const file = { computerId: 'computer_aaaaaaaaaaaa', name: '1.gz' };
  await laptop('writeSyncFile', { file, text: 'Earlier' });
  await expect.poll(() => edges[1].folderChanges).toBeGreaterThan(noticed);
  // OneDrive reads a file to upload it.
  setTimeout(await windows.lock(`${sync_dir}\\${file.computerId}\\${file.name}`), 500);
  await laptop('writeSyncFile', { file, text: WORDS });
  expect(await desktop('readSyncFile', { file })).toBe(WORDS);
  await laptop('deleteSyncFiles', { files: [file] });
  expect(await desktop('listSyncFiles', { create: false })).toEqual([]);
});

test('export and check keep every letter, in a file and through PowerShell', async () => {
  const user = await newUser();
  await user.install();
  const library = new StandInLibrary();
  const quote = 'Zoë’s naps improved recall — by a third, at the Université.';
  library.capture(quote, { sourceId: library.addSource('On naps').id });
  await user.openEdge({ library });

  // PowerShell 5.1 reads a program's output in an old code page, and writes it in UTF-16.
  const printed = Buffer.from((await user.argus(['export'])).stdout).toString('latin1');
  const saved = `${user.folder}\\séance.json`;
  writeFileSync(windows.local(saved), `\uFEFF${printed}`, 'utf16le');
  const asText = await user.argus(['export', '--from', saved, '--format', 'markdown']);
  expect(asText).toMatchObject({ stdout: expect.stringContaining(quote), stderr: expect.stringContaining('--output') });

  const chapter = `${user.folder}\\Thèse 1.docx`;
  const toWord = () => user.argus(['export', '--format', 'docx', '--output', chapter]);
  expect((await toWord()).code).toBe(0);
  expect(JSON.parse((await user.argus(['check', chapter, '--json'])).stdout)).toMatchObject([
    { quote, state: 'exact' },
  ]);
  onTestFinished(await windows.lock(chapter));
  expect(await toWord()).toMatchObject({ code: 1, stderr: expect.stringContaining('Another program has it open') });
});

test('an assistant, started as its set-up says, follows the library and does not keep erased words on disk', async () => {
  const user = await newUser();
  await user.install();
  const edge = await user.openEdge();
  const { library } = edge;
  const { id } = library.capture('Naps at the Université improved recall.');
  await edge.sync();

  const { command, args, env } = JSON.parse((await user.argus(['mcp', '--print-config'])).stdout).mcpServers.argus;
  const server = windows.spawn(command, args, { env });
  onTestFinished(() => void server.kill());
  const client = new Client({ name: 'test', version: '1' });
  // The transport is the same in both directions, and only this one takes any two streams.
  await client.connect(new StdioServerTransport(server.stdout, server.stdin));
  const found = async () =>
    (await client.callTool({ name: 'search_library', arguments: { query: 'naps' } })).structuredContent?.results.map(
      ({ text }) => text,
    );
  expect(await found()).toEqual(['Naps at the Université improved recall.']);

  library.erase('captures', id);
  library.capture('Naps did not.');
  await edge.sync();
  const log = windows.local(`${user.home}\\sessions\\${library.id}\\library.jsonl`);
  await expect.poll(() => readFileSync(log, 'utf8')).not.toContain('Université');
  await expect.poll(found).toEqual(['Naps did not.']);
});
