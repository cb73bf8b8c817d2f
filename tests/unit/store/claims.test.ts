import { beforeEach, describe, expect, test } from 'vitest';
import { outlineOf } from '@/lib/argument/board/outline';
import { moveClaim } from '@/lib/argument/board/outline-edits';
import { planOfSession } from '@/lib/argument/board/reconcile';
import { editBoard } from '@/lib/argument/store/board';
import { attachAll, deleteClaim, rewordClaim, setActiveClaim, startClaim } from '@/lib/argument/store/claims';
import { outlinedClaims } from '@/lib/argument/store/outlined-claims';
import { setWeight } from '@/lib/capture/store/captures';
import { readSessionJson } from '@/lib/exchange/read/read-session-json';
import { stepSubtopic, stepTheme } from '@/lib/filing/store/position';
import { toSessionJson } from '@/lib/protocol/session/session-json';
import { undo } from '@/lib/store/history';
import { lastCapture } from '@/lib/store/queries/captures';
import { claimTally } from '@/lib/store/queries/claims';
import { currentFiling } from '@/lib/store/queries/filing';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { freshLibrary, run, saveText } from '../../support/library';

beforeEach(freshLibrary);

const sessionJson = async () => toSessionJson(await readSessionContents((await currentFiling()).session.id));

test('each weight attaches the capture to the active claim', async () => {
  await run(startClaim('claim_a', 'Naps help.'));
  await saveText('One.');
  await saveText('Two.', { weight: 'orange' });
  await saveText('Three.', { weight: 'red', url: 'https://example.org/other' });
  expect(await claimTally('claim_a')).toEqual({ supports: 1, qualifies: 0, rebuts: 2, sources: 2 });

  expect((await saveText('One.', { weight: 'red' })).outcome).toBe('reweighted');
  expect(await claimTally('claim_a')).toMatchObject({ supports: 0, rebuts: 3 });
});

test('the same passage under another claim only gains that relation, which the pad can undo', async () => {
  await run(startClaim('claim_a', 'Naps help.'));
  await saveText('One.');
  await run(startClaim('claim_b', 'Naps harm.'));
  expect(await saveText('One.', { weight: 'red' })).toMatchObject({
    outcome: 'attached',
    capture: { weight: 'green' },
  });
  expect(await saveText('One.', { weight: 'red' })).toMatchObject({
    outcome: 'unchanged',
    capture: { weight: 'green' },
  });
  const { claims, session_id } = await sessionJson();
  expect(claims.map(({ evidence }) => evidence.map(({ relation }) => relation))).toEqual([['supports'], ['rebuts']]);

  const last = await lastCapture(session_id);
  expect(last.onlyAttached).toBe(true);
  await undo(last.groupId);
  expect(await sessionJson()).toMatchObject({
    captures: [{ weight: 'green' }],
    claims: [{ evidence: [{}] }, { evidence: [] }],
  });
});

test('a claim stays active through subtopics, and ends with its theme or with itself', async () => {
  await run(startClaim('claim_a', 'Naps help.'));
  await run(stepSubtopic(1));
  expect((await run(stepTheme(1))).clearedClaim).toBe(true);
  expect((await run(stepTheme(-1))).claim).toBeUndefined();
  await run(setActiveClaim('claim_a'));
  await run(deleteClaim('claim_a'));
  expect((await saveText('One.')).claim).toBeUndefined();
});

test('a claim from a selection keeps its source, is a quotation until reworded, and survives a file', async () => {
  const quote = {
    text: 'Naps help.',
    locator: { kind: 'pdf', page: 3 },
    metadata: { kind: 'pdf', url: 'https://example.org/a.pdf', title: 'A' },
  };
  await run(startClaim('claim_a', quote));
  await saveText('One.');
  expect((await sessionJson()).claims[0].is_quotation).toBe(true);
  await run(rewordClaim('claim_a', 'Short naps help.'));
  expect((await run(startClaim('claim_b', quote))).id).toBe('claim_a');

  const json = await sessionJson();
  expect(json.claims).toMatchObject([{ is_quotation: false, origin: { text: 'Naps help.', page: 3 } }]);
  expect(json.sources).toHaveLength(2);
  const read = toSessionJson(readSessionJson(JSON.parse(JSON.stringify(json)), json.created_at).contents);
  expect([read.claims, read.sources]).toEqual([json.claims, json.sources]);
});

describe('a new weight', () => {
  const relations = async () => (await sessionJson()).claims.map(({ evidence }) => evidence[0].relation);

  async function filedAs(weight, ...sides) {
    const { id } = (await saveText('One.', { weight })).capture;
    for (const [index, side] of sides.entries())
      await run(attachAll([id], { id: `claim_${index}`, text: `Claim ${index}` }, side));
    return id;
  }

  test('changes the side on each claim that followed the old one, in one step of Undo', async () => {
    const id = await filedAs('green', 'supports', 'supports', 'qualifies');
    expect(await run(setWeight([id], 'red'))).toMatchObject([{ hasTurned: true }, { hasTurned: true }]);
    expect(await relations()).toEqual(['rebuts', 'rebuts', 'qualifies']);
    await undo();
    expect(await relations()).toEqual(['supports', 'supports', 'qualifies']);
    expect((await sessionJson()).captures[0].weight).toBe('green');
  });

  test.each([
    ['red', 'rebuts', 'green', 'supports'],
    ['neutral', 'supports', 'orange', 'rebuts'],
    ['orange', 'rebuts', 'red', 'rebuts'],
    ['green', 'rebuts', 'neutral', 'rebuts'],
    ['green', 'qualifies', 'neutral', 'qualifies'],
    ['orange', 'supports', 'red', 'supports'],
    ['neutral', 'rebuts', 'green', 'rebuts'],
    ['green', 'rebuts', 'green', 'rebuts'],
  ])('from %s, where it %s a claim, to %s: it %s the claim', async (before, side, after, expected) => {
    await run(setWeight([await filedAs(before, side)], after));
    expect(await relations()).toEqual([expected]);
  });

  test('to a highlight takes it off the claims that its weight had put it under, until Undo', async () => {
    const id = await filedAs('red', 'rebuts', 'qualifies');
    expect(await run(setWeight([id], 'neutral'))).toMatchObject([{ hasTurned: true, relation: undefined }]);
    expect((await sessionJson()).claims.map(({ evidence }) => evidence.length)).toEqual([0, 1]);
    await undo();
    expect(await relations()).toEqual(['rebuts', 'qualifies']);
  });

  test('by key does the same while no claim is active, and under a claim speaks of that one alone', async () => {
    await run(startClaim('claim_0', 'Claim 0'));
    await filedAs('green', 'supports', 'supports');
    await run(setActiveClaim());
    expect(await saveText('One.', { weight: 'red' })).toMatchObject({
      outcome: 'reweighted',
      sides: [{ hasTurned: true }, { hasTurned: true }],
    });
    await run(setActiveClaim('claim_0'));
    await saveText('One.', { weight: 'green' });
    expect(await relations()).toEqual(['supports', 'rebuts']);
  });
});

test('claims are listed in the order of the outline, with its numbers', async () => {
  for (const id of ['a', 'b', 'c']) await run(startClaim(`claim_${id}`, id));
  const sessionId = (await currentFiling()).session.id;
  for (const [id, parentId] of [['claim_c'], ['claim_a', 'claim_b']]) {
    const outline = outlineOf(planOfSession(await readSessionContents(sessionId)));
    await run(
      editBoard(moveClaim(outline, outline.claims.get(id), { parent: outline.claims.get(parentId), index: 0 })),
    );
  }
  const listed = (await outlinedClaims(sessionId)).map(({ number, claim }) => `${number} ${claim.text}`);
  expect(listed).toEqual(['1 c', '2 b', '2.1 a']);
});
