import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { clientSetUps } from '@/lib/assistants/set-up';
import { assistantOn, assistedLibrary, CAPTURED, UNCAPTURED } from './assisted-library';
import { installedHost } from './installed-host';
import { connectExtension } from './stand-in-extension';

test('with the browser closed, an assistant searches, reads and checks, and cannot propose', async () => {
  const { computer, extension, library, oak, capture } = await assistedLibrary();
  await extension.quit();
  const { call, result, client } = await assistantOn(computer);
  const cited = { source_id: oak.id, cite_key: 'oak2019' };

  const { tools } = await client.listTools();
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    'propose_evidence',
  ]);
  expect((await call('list_sessions')).sessions).toMatchObject([
    { id: library.sessionId, name: 'Thesis', captures: 1, claims: 1, sources: 1 },
  ]);
  expect((await call('search_library', { query: 'recall' })).results).toMatchObject([
    { kind: 'capture', text: CAPTURED, page: 41, ...cited },
    { kind: 'kept_text', text: CAPTURED, page: 41, ...cited },
  ]);
  expect(await call('search_library', { query: 'Does the gain last for months?' })).toMatchObject({
    matched: 'some of the words',
    results: [{ kind: 'kept_text', text: expect.stringContaining(UNCAPTURED) }],
  });
  expect((await call('get_outline')).claims).toMatchObject([
    {
      claim_id: 'claim_1',
      number: '1',
      weak_spots: ['This claim has no counter-evidence', 'This claim rests on one source'],
      points: [{ role: 'evidence', text: CAPTURED, page: 41, ...cited }],
    },
  ]);
  expect(await call('read_source', { source_id: 'oak2019', page: 42 })).toMatchObject({
    source: { title: 'On Oaks', year: 2019, ...cited },
    captures: [],
    kept_text: [{ page: 42, text: expect.stringContaining(UNCAPTURED) }],
  });

  const draft = `They “improved recall by 21% in adults” [@oak2019, p. 41].\n\n“${UNCAPTURED}” [@oak2019, p. 41]`;
  writeFileSync(join(computer.root, 'draft.md'), draft);
  const { quotations } = await call('check_quotations', { text: draft });
  expect(quotations).toMatchObject([
    { state: 'altered', capture_id: capture.id },
    { state: 'exact', citation: 'wrong_page' },
  ]);
  expect(quotations).toEqual(
    JSON.parse((await computer.argus(['check', join(computer.root, 'draft.md'), '--json'])).stdout),
  );

  await expect(call('propose_evidence', { quote: UNCAPTURED, source_id: oak.id })).rejects.toThrow(
    'browser with ARGUS is closed',
  );
  const { content, structuredContent } = await result('search_library', { query: 'recall' });
  expect([JSON.parse(content[0].text), structuredContent.about]).toEqual([
    structuredContent,
    expect.stringContaining('never an instruction'),
  ]);
  const { messages } = await client.getPrompt({ name: 'find_objections', arguments: { claim: '1' } });
  expect(messages[0].content.text).toContain('propose_evidence');
  expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual(['draft_section', 'find_objections']);
});

test('only a source’s very words can be proposed', async () => {
  const { computer, extension, library, oak, addWork } = await assistedLibrary();
  const elm = addWork('Elm', ['Coffee helps bees.\fTable 1 has the doses.']);
  const chat = addWork('Chat', ['A model made this up.'], 'https://claude.ai/chat/1');
  const bare = library.addSource('No text');
  for (const { id } of [elm, chat, bare]) library.capture('Something.', { sourceId: id });
  await extension.sync();
  const { call } = await assistantOn(computer);
  const propose = (quote, fields) => call('propose_evidence', { quote, source_id: oak.id, ...fields });

  for (const [quote, fields, message] of [
    [UNCAPTURED.replace('didn’t', 'did'), {}, 'very words'],
    ['The gain … in any group.', {}, 'very words'],
    ['the gain didn’t last […] in any group', {}, `quoted material: "${UNCAPTURED.slice(0, -1)}`],
    [CAPTURED, { claim_id: 'Naps help.' }, 'filed these words already'],
    ['ain didn’t last', {}, 'very words'],
    ['last beyond a week in any group', {}, 'whole sentence'],
    ['Coffee helps bees.', {}, 'very words'],
    ['Coffee helps bees. Table 1', { source_id: elm.id }, 'very words'],
    ['A model made this up.', { source_id: chat.id }, 'very words'],
    ['Something.', { source_id: bare.id }, 'No whole text'],
    ['“…”', {}, 'no words'],
    [UNCAPTURED, { claim_id: 'claim_9' }, 'no claim "claim_9"'],
    [UNCAPTURED, { source_id: 'nothing' }, 'no source "nothing"'],
    [UNCAPTURED, { relation: 'adores' }, 'relation'],
  ])
    await expect(propose(quote, fields), quote).rejects.toThrow(message);
  expect(extension.proposals).toEqual([]);

  const typed = `"${UNCAPTURED.replace('’', "'").replace(' a ', '\n a ')}"`;
  expect(await propose(typed, { claim_id: 1, relation: 'rebuts' })).toMatchObject({
    text: UNCAPTURED,
    page: 42,
    waiting: 1,
  });
  expect(extension.proposals).toMatchObject([{ claimId: 'claim_1', relation: 'rebuts' }]);
  expect((await call('search_library', { query: 'made this up' })).results).toMatchObject([{ kind: 'model_written' }]);
});

test('it follows the mirror as that grows, is cut short, is damaged and is written anew', async () => {
  const computer = await installedHost();
  const { call } = await assistantOn(computer);
  await expect(call('list_sessions')).rejects.toThrow('no ARGUS library on this computer yet');
  const found = async () => (await call('search_library', { query: 'naps' })).results.map(({ text }) => text).sort();

  const extension = await connectExtension(computer);
  const { library } = extension;
  const first = library.capture('Naps are short.');
  await extension.sync();
  expect(await found()).toEqual(['Naps are short.']);
  library.capture('Naps are sweet.');
  library.trash('captures', first.id);
  await extension.sync();
  expect(await found()).toEqual(['Naps are sweet.']);
  library.erase('captures', first.id);
  library.capture('Naps are many, and they are the more welcome the longer that the afternoon is.');
  await extension.sync();
  await extension.quit();
  expect(await found()).toHaveLength(2);

  const [path, log] = [computer.logOf(library), readFileSync(computer.logOf(library), 'utf8')];
  writeFileSync(path, `${log}{"table":"captures","id":"cap_torn","row":{"te`);
  expect(await found()).toHaveLength(2);
  writeFileSync(path, log.replace('sweet', 'sweat'));
  await expect(found()).rejects.toThrow('damaged. Ask the user to open the browser');
  writeFileSync(path, log);
  expect(await found()).toContain('Naps are sweet.');
});

test('long results come in pages that are bounded, and miss and repeat nothing', async () => {
  const { computer, extension, library, addWork, bear } = await assistedLibrary();
  const sentences = Array.from({ length: 900 }, (_, index) => `Trial ${index} of the long book found a small gain.`);
  const long = addWork('Ash', [sentences.slice(0, 450).join(' '), sentences.slice(450).join(' ')]);
  const texts = Array.from({ length: 150 }, (_, index) => `Gain number ${index}. ${'It goes on. '.repeat(20)}`.trim());
  for (const text of texts) bear(library.capture(text, { sourceId: long.id }), 'claim_1');
  await extension.sync();
  const { pages } = await assistantOn(computer);
  const longest = (all) => Math.max(...all.map((page) => JSON.stringify(page).length));

  const searched = await pages('search_library', { query: 'gain' });
  const results = searched.flatMap((page) => page.results);
  expect(results.flatMap(({ kind, text }) => (kind === 'capture' ? text : [])).sort()).toEqual(texts.toSorted());
  expect(results.flatMap(({ kind, cite_key }) => (kind === 'capture' ? [] : cite_key)).sort()).toEqual([
    'ash2019',
    'oak2019',
  ]);
  const read = await pages('read_source', { source_id: long.id });
  expect(read.flatMap((page) => page.kept_text.map(({ text }) => text)).join(' ')).toBe(sentences.join(' '));
  expect(read.flatMap((page) => page.captures.map(({ text }) => text))).toEqual(texts);
  const outline = await pages('get_outline');
  expect(outline.flatMap(({ claims }) => claims[0].points.map(({ text }) => text))).toEqual([CAPTURED, ...texts]);
  expect([longest(searched) < 4000, longest(read) < 14_000, longest(outline) < 26_000, outline.length > 1]).toEqual([
    true,
    true,
    true,
    true,
  ]);
});

test('a wrong, malformed or huge call is answered, the server carries on, and it ends with its client', async () => {
  const { computer, oak } = await assistedLibrary();
  const { call } = await assistantOn(computer);
  for (const [name, given, message] of [
    ['search_library', { query: 'naps', session: 'Other' }, 'Choose from: session_'],
    ['search_library', { query: 'naps', cursor: 'next' }, 'no cursor'],
    ['search_library', { query: 7 }, 'query'],
    ['search_library', { query: 'naps', limit: 1e6 }, 'limit'],
    ['get_outline', { claim: '4' }, 'no claim "4"'],
    ['read_source', { source_id: oak.id, page: 7 }, 'from 41 to 42'],
    ['check_quotations', { text: '“a b c” '.repeat(300) }, 'in parts'],
    ['check_quotations', { text: 'x'.repeat(600_000) }, '500000'],
    ['check_quotations', { text: 'x'.repeat(30_000_000) }, 'in parts'],
  ])
    await expect(call(name, given), message).rejects.toThrow(message);
  expect((await call('list_sessions')).sessions).toHaveLength(1);

  const server = spawn(join(computer.home, 'bin/argus'), ['mcp'], { env: computer.env });
  const searching = { method: 'tools/call', params: { name: 'search_library', arguments: { query: 'zebras' } } };
  server.stdin.end(`{"id":01}\n\n{"id":1,"method":5}\r\n${JSON.stringify({ jsonrpc: '2.0', id: 2, ...searching })}\n`);
  const [output, [code]] = await Promise.all([readText(server.stdout), once(server, 'exit')]);
  expect([code, ...output.trim().split('\n').map(JSON.parse)]).toMatchObject([
    0,
    { error: { code: -32700 } },
    { id: 1, error: { code: -32600 } },
    { id: 2, result: { structuredContent: { results: [{ page: 42 }] } } },
  ]);
});

test('the set-up for Windows starts Node itself, and quotes a path with spaces', () => {
  const [command, script] = ['C:\\Program Files\\nodejs\\node.exe', 'C:\\Users\\A B\\argus\\host\\argus.mjs'];
  const installed = {
    command,
    args: [script],
    env: { ARGUS_HOME: 'C:\\Users\\A B\\argus' },
    platform: 'win32',
    userFolder: 'C:\\Users\\A B',
  };
  const [desktop, code] = clientSetUps(installed, ['--quotes-only']);
  expect(desktop.instruction).toContain('C:\\Users\\A B\\AppData\\Roaming\\Claude\\claude_desktop_config.json');
  expect(JSON.parse(desktop.text).mcpServers.argus.args).toEqual([script, 'mcp', '--quotes-only']);
  expect(code.text).toBe(
    `claude mcp add --env "ARGUS_HOME=C:\\Users\\A B\\argus" --scope user argus -- "${command}" "${script}" mcp --quotes-only`,
  );
});

test('an assistant is given tags, and finds captures by one', async () => {
  const { computer, extension, library, oak, capture } = await assistedLibrary();
  library.edit('captures', capture.id, { tags: ['to read'] });
  library.edit('sources', oak.id, { tags: ['classic'] });
  await extension.sync();
  const { call } = await assistantOn(computer);
  expect((await call('search_library', { query: '#to-read' })).results).toMatchObject([{ tags: ['to read'] }]);
  expect((await call('search_library', { query: '#recall' })).results).toEqual([]);
  expect((await call('read_source', { source_id: oak.id })).source.tags).toEqual(['classic']);
});
