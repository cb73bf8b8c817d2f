import { expect, test } from 'vitest';
import { partOfSession } from '@/lib/argument/board/exports/part';
import { FORMATS } from '@/lib/exchange/write/formats';
import { captureJson, openBoard } from '../../support/board';
import { readFile, write, writeAsText } from '../../support/imports';
import { argued } from '../../support/manuscript';

async function inEveryFormat(contents) {
  return (await Promise.all(Object.keys(FORMATS).map((format) => writeAsText(format, contents)))).join('\n');
}

test('the outline of one claim is that claim as the whole outline has it, under its heading', async () => {
  const contents = argued().contents();
  const part = partOfSession(contents, { claimId: 'help' });
  expect(write('outline', part)).toBe(write('outline', contents).replace(/\n## Open questions.*/s, ''));
  expect(write('outline', part)).toMatch(/Sleep and memory.*Comment.*Warrant.*In answer.*too short.*### 1\.1\./s);
  expect(await inEveryFormat(part)).not.toMatch(/Coffee|Diet|children|Naps are good/);
});

test('a theme has the claims that it bears on, with what was typed there, and no capture of another theme', async () => {
  const board = argued();
  board.add('other', 'claim', { text: 'Caffeine is a drug' });
  board.connect('coffee', 'supports', 'other');
  board.write('failed', { answer: 'It was underpowered' });
  const part = partOfSession(board.contents(), { captureIds: ['rose', 'curve', 'failed'] });
  expect(write('outline', part)).toMatch(
    /1\. Naps help recall.*The heart of it.*Recall measures memory.*underpowered/s,
  );
  expect(await inEveryFormat(part)).not.toMatch(/too short|Methods|How long to nap|Ten minutes|Caffeine|Coffee/);
});

test('a sub-claim alone keeps its heading, and a rival claim gives its words and not its evidence', async () => {
  const board = argued();
  board.add('rival', 'claim', { text: 'Only whole nights count' });
  board.connect('rival', 'rebuts', 'ten');
  board.connect('coffee', 'supports', 'rival');
  const part = partOfSession(board.contents(), { claimId: 'ten' });
  expect(write('outline', part)).toMatch(/## Sleep and memory\n\n### 1\. “Ten.*Counter-arguments.*Only whole nights/s);
  expect(await inEveryFormat(part)).not.toMatch(/Naps help recall|Coffee/);
});

test('evidence that reaches its claim through Toulmin’s empty Grounds stays its evidence', () => {
  const board = openBoard({ captures: [captureJson('a')] });
  board.useTemplate('Toulmin');
  const claimId = board.withRole('toulmin');
  board.write(claimId, { text: 'Naps help' });
  const grounds = board.contents().board.nodes.find(({ label }) => label === 'Grounds');
  board.connect('a', 'supports', grounds.id);
  for (const chosen of [{ claimId }, { captureIds: ['a'] }]) {
    expect(write('outline', partOfSession(board.contents(), chosen))).toContain('### Evidence\n\n> Words of a.');
  }
});

test('exports list the claims as the outline does, and none has a blank one', async () => {
  const contents = argued().contents();
  expect(JSON.parse(write('json', contents)).claims).toMatchObject([
    {
      id: 'help',
      number: '1',
      heading: 'Sleep and memory',
      evidence: [{ capture_id: 'rose' }, { capture_id: 'curve' }, { relation: 'rebuts' }],
    },
    { id: 'ten', number: '1.1', parent_id: 'help', is_quotation: true },
  ]);
  expect(write('markdown', contents)).toMatch(/\*\*Claim 1\.\*\* Naps help recall\n\n\*\*Claim 1\.1\.\*\* “Ten/);
  expect(await inEveryFormat(contents)).not.toMatch(/Untitled claim|Empty claim|"blank"/);
  expect((await readFile(write('json', contents))).contents.bearings).toHaveLength(3);
});

test('a rival claim says whose words it has, in a part too', () => {
  const board = argued();
  board.add('rival', 'claim', { text: 'Only whole nights count' });
  board.connect('ten', 'rebuts', 'rival');
  const contents = board.contents();
  const partOf = (whole) => write('outline', partOfSession(whole, { claimId: 'rival' }));
  expect(partOf(contents)).toMatch(/“Ten minutes of sleep are enough\.”\s+— Oak & Elm, 2019, How long to nap, p\. 2/);

  const byModel = (claim) => (claim.origin ? { ...claim, origin: { ...claim.origin, modelWritten: true } } : claim);
  const whole = { ...contents, claims: contents.claims.map(byModel) };
  for (const text of [write('outline', whole), partOf(whole)])
    expect(text).toContain('Model-written, not a quotation:** Ten minutes');
  expect(write('matrix', whole)).toContain('are enough. (model-written)');
});
