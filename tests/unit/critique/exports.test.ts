import { expect, test } from 'vitest';
import { startClaim } from '@/lib/argument/store/claims';
import { isFaulty, isUnverified } from '@/lib/critique/draft/checked-draft';
import { checkedLibrary } from '@/lib/critique/store/originals';
import { FORMATS } from '@/lib/exchange/write/formats';
import { currentFiling } from '@/lib/store/queries/filing';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { checkQuotations } from '../../support/checking';
import { captureText, freshLibrary, run } from '../../support/library';

const QUOTES = [
  'Recall rose by 12% (Author 2020).',
  '“Naps help 12 of us,” she said, and it’s not a joke…',
  '# 12 ways: *stars*, _bars_, `ticks`, [a](b), [@key], <b>tags</b> &amp; a \\ stroke --> <!-- so -->',
  'First paragraph of 12.\n\n- an item\n1. another\n> and a block\n\n```\ncode\n```',
  'He asked:\n— Is it so?\n— It is, 12 times.',
  '午睡能提高12名成年人的记忆力。',
];

test.each(['outline', 'markdown'])(
  'the %s export is exact as a draft, until a number in it changes',
  async (format) => {
    await freshLibrary();
    const metadata = { kind: 'web', url: 'https://example.org/claim', title: 'A claim' };
    await run(
      startClaim('claim_1', { text: 'All 12 of the "trials" agree on this.', locator: { kind: 'web' }, metadata }),
    );
    for (const text of QUOTES) await captureText(text);
    const draft = FORMATS[format].write(await readSessionContents((await currentFiling()).session.id), {});
    const library = await checkedLibrary();
    const [honest, bent] = [
      await checkQuotations(draft, library),
      await checkQuotations(draft.replaceAll('12', '21'), library),
    ];
    const idsOf = (checked, state) =>
      new Set(checked.flatMap((each) => (each.state === state ? each.original.id : [])));
    expect(honest.filter((each) => isFaulty(each) || isUnverified(each))).toEqual([]);
    expect(idsOf(honest, 'exact').size).toBe(QUOTES.length + 1);
    expect(idsOf(bent, 'altered')).toEqual(idsOf(honest, 'exact'));
  },
);
