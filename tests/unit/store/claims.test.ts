import { beforeEach, expect, test } from 'vitest';
import { deleteClaim, rewordClaim, setActiveClaim, startClaim } from '@/lib/argument/store/claims';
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
