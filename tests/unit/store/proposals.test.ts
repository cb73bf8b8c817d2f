import { beforeEach, expect, test } from 'vitest';
import { attachAll, deleteClaim } from '@/lib/argument/store/claims';
import { acceptProposal, addProposal, readProposals } from '@/lib/assistants/store/proposals';
import { sessionsWithProposals } from '@/lib/assistants/store/waiting';
import { setHiddenFromAssistants } from '@/lib/filing/store/sessions';
import { MAX_WAITING_PROPOSALS } from '@/lib/model/proposal';
import { currentRevision } from '@/lib/store/change-feed';
import { database } from '@/lib/store/database';
import { captureText, freshLibrary, run } from '../../support/library';
import { keepPages } from '../../support/texts';

const world = {};

beforeEach(async () => {
  await freshLibrary();
  const { id, sourceId, sessionId } = await captureText('Naps improved recall.');
  await run(attachAll([id], { id: 'claim_1', text: 'Naps help' }));
  const copy = await keepPages(sourceId, ['Naps improved recall.', `Only in adults. ${'And so on. '.repeat(30)}`]);
  const [{ id: textName }] = await database.texts.toArray();
  Object.assign(world, { sessionId, copy, proposed: { textName, start: 22, end: 37, claimId: 'claim_1' } });
});

test('a proposal changes no research, and orange accepts a qualification as one', async () => {
  const revision = await currentRevision();
  await addProposal({ ...world.proposed, relation: 'qualifies' });
  const [read] = await readProposals(world.sessionId);
  expect([read.words.text, read.words.context.before, await currentRevision()]).toEqual([
    'Only in adults.',
    'Naps improved recall.',
    revision,
  ]);
  await run(acceptProposal(read, 'orange'));
  expect((await database.bearings.toArray()).map(({ relation }) => relation).sort()).toEqual(['qualifies', 'supports']);
});

test('words that are captured already are filed, and not captured twice', async () => {
  await addProposal({ ...world.proposed, start: 0, end: 20 });
  await run(acceptProposal((await readProposals(world.sessionId))[0], 'red'));
  expect([await database.captures.count(), await database.bearings.toArray()]).toMatchObject([
    1,
    [{ relation: 'rebuts' }],
  ]);
});

test('it outlives its claim, and lapses with its text', async () => {
  await addProposal(world.proposed);
  await run(deleteClaim('claim_1'));
  expect(await readProposals(world.sessionId)).toMatchObject([{ claim: undefined }]);
  await run({ run: (changes) => changes.remove('copies', [world.copy.id]) });
  expect([await readProposals(world.sessionId), await sessionsWithProposals()]).toEqual([[], []]);
});

test('none is taken for words that are not there, for a hidden session, or past the limit', async () => {
  await expect(addProposal({ ...world.proposed, end: 9999 })).rejects.toThrow('no longer has that text');
  for (let end = 0; end < MAX_WAITING_PROPOSALS; end++) await addProposal({ ...world.proposed, end: 40 + end });
  await expect(addProposal(world.proposed)).rejects.toThrow('waiting already');
  await run(setHiddenFromAssistants(world.sessionId, true));
  await expect(addProposal({ ...world.proposed, claimId: undefined })).rejects.toThrow('no session');
});
