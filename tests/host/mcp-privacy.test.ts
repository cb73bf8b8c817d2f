import { expect, test } from 'vitest';
import { now } from '@/lib/model/time';
import { assistantOn, assistedLibrary, CAPTURED, UNCAPTURED } from './assisted-library';

const SECRET = 'the marmalade was hidden under seven blue quinces';

/** Calls every tool in every way that could bring the secret up, without ever sending its last word. */
async function tryEverything({ result }, { sourceIds, sessions }) {
  const bent = SECRET.replace('quinces', 'apples');
  await result('list_sessions');
  await result('check_quotations', {
    text: `“${bent}” [@oak2019]\n\n“${CAPTURED}” [@nobody]\n\n“Owls doze through the whole day.” [@oak2019]`,
  });
  for (const session of [undefined, 'none', ...sessions]) {
    await result('get_outline', { session });
    for (const query of ['marmalade', 'marmalade zeppelin', 'naps']) await result('search_library', { query, session });
  }
  for (const source_id of sourceIds) {
    await result('read_source', { source_id });
    await result('search_library', { query: 'marmalade', source_id });
    await result('propose_evidence', { quote: 'marmalade was hidden', source_id });
  }
}

test('no tool gives a private note, the trash, a chat, an address’s secret or a hidden session', async () => {
  const { computer, extension, library, oak, capture, addWork, addClaim, bear } = await assistedLibrary();
  const { sessionId } = library;
  for (const subject of [{ captureId: capture.id }, { sourceId: oak.id }])
    library.put('privateNotes', { id: `note_${Object.keys(subject)}`, ...subject, text: SECRET, updatedAt: now() });
  library.edit('sources', oak.id, { csl: { ...oak.csl, note: SECRET, URL: 'https://example.org/?key=quinces' } });
  library.edit('captures', capture.id, { context: { before: SECRET, after: '' } });
  const onlyTrashed = addWork('Elm', [`Then ${SECRET}.`]);
  const trashed = library.capture(SECRET, { sourceId: onlyTrashed.id });
  bear(trashed, 'claim_1');
  library.trash('captures', trashed.id);
  library.trash('claims', addClaim('claim_2', SECRET).id);
  const card = { id: 'node_1', sessionId, kind: 'question', x: 0, y: 0, fields: { text: SECRET }, createdAt: now() };
  library.put('boardNodes', { ...card, removed: true });

  const urls = ['https://example.org/a?token=quinces'];
  const untitled = library.edit('sources', library.addSource('').id, { csl: { type: 'webpage' }, urls });
  library.capture('Owls doze through the whole day.', { sourceId: untitled.id, title: '' });
  library.edit('sources', onlyTrashed.id, { curated: true });

  const hiddenId = library.addSession('On quinces');
  const onlyHidden = library.edit('sources', addWork('Ash', [`Then ${SECRET}.`]).id, {
    curated: true,
    origins: { type: 'bibliography' },
  });
  for (const { id } of [onlyHidden, oak]) library.capture(SECRET, { sessionId: hiddenId, sourceId: id });
  addClaim('claim_3', SECRET, hiddenId);
  library.activate(hiddenId);
  await extension.sync();
  const targets = {
    sourceIds: [oak.id, untitled.id, onlyTrashed.id, onlyHidden.id, 'ash2019'],
    sessions: [sessionId, hiddenId],
  };

  const running = await assistantOn(computer);
  await tryEverything(running, targets);
  expect(running.heard).toContain('quinces');
  library.edit('sessions', hiddenId, { hiddenFromAssistants: true });
  await extension.sync();
  for (const assistant of [running, await assistantOn(computer)]) {
    [assistant.heard, extension.proposals] = ['', []];
    await tryEverything(assistant, targets);
    expect([assistant.heard.includes(CAPTURED), assistant.heard.match(/.{0,200}quinces/), extension.proposals]).toEqual(
      [true, null, []],
    );
    expect((await assistant.call('search_library', { query: 'marmalade' })).results).toEqual([]);
  }
});

test('with --quotes-only, no word of a kept text is given, and a quotation from one is still judged', async () => {
  const { computer, oak } = await assistedLibrary();
  const assistant = await assistantOn(computer, '--quotes-only');
  expect((await assistant.call('search_library', { query: 'gain zebras recall' })).results).toMatchObject([
    { text: CAPTURED },
  ]);
  expect(await assistant.call('read_source', { source_id: oak.id })).toMatchObject({
    captures: [{ text: CAPTURED }],
    kept_text: [],
  });
  const { quotations } = await assistant.call('check_quotations', { text: `“${UNCAPTURED.replace('week', 'month')}”` });
  expect(quotations).toMatchObject([{ state: 'altered' }]);
  expect(assistant.heard).not.toMatch(/week|Zebras|spring/);
});
