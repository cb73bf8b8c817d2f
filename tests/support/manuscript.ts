// Sessions for the exports of the outline.
import { changeNode } from '@/lib/argument/board/node-edits';
import { outlineOf } from '@/lib/argument/board/outline';
import { filePoint } from '@/lib/argument/board/point-edits';
import { readSessionJson } from '@/lib/exchange/read/read-session-json';
import { captureJson, openBoard } from './board';

const source = (id, cite_key, csl, fields) => ({
  id,
  kind: 'pdf',
  cite_key,
  urls: [`https://example.org/${id}.pdf`],
  csl: { type: 'article-journal', issued: { 'date-parts': [[2019]] }, ...csl },
  ...fields,
});
const author = [
  { family: 'Oak', given: 'Ann' },
  { family: 'Elm', given: 'Bo-Chen' },
];
const journal = { 'container-title': 'Sleep', volume: 12, issue: '3', page: '1-9' };
const SOURCES = [
  source(
    'src_naps',
    'oak2019naps',
    { title: 'On naps', author, ...journal, DOI: '10.1234/naps_1' },
    { keys: ['entry:zotero/user/ABCD2345'] },
  ),
  source('src_length', 'oak2019length', { title: 'How long to nap', author }),
  source(
    'src_again',
    'ash2021',
    { title: 'A replication', author: [{ family: 'Ash' }], issued: { 'date-parts': [[2021]] } },
    { notices: [{ kind: 'retraction' }] },
  ),
  source('src_page', 'coffee', { type: 'webpage', title: 'Coffee: 50% & more', issued: undefined }),
];

const from = (source_id, page, fields) => ({
  source_id,
  source_url: `https://example.org/${source_id}.pdf`,
  page,
  ...fields,
});

/** A heading with a claim and its sub-claim, a rival claim, a blank one, and captures under none. */
export function argued() {
  const origin = { text: 'Ten minutes of sleep are enough.', ...from('src_length', 2) };
  const board = openBoard({
    sources: SOURCES,
    captures: [
      captureJson('rose', from('src_naps', 3, { text: 'Recall rose by nine points after a nap.', last_page: 4 })),
      captureJson('curve', from('src_naps', 5, { text: 'The curve', kind: 'region' })),
      captureJson(
        'failed',
        from('src_again', 1, { text: 'The effect did not replicate in our sample.', weight: 'red' }),
      ),
      captureJson(
        'short',
        from('src_length', 7, { text: 'Its naps were too short to reach deep sleep.', theme: 'Methods' }),
      ),
      captureJson('coffee', from('src_page', undefined, { text: 'Coffee also keeps people awake.', theme: 'Diet' })),
      captureJson('model', { text: 'Naps are good.', model_written: true, source_url: '', theme: 'Diet' }),
    ],
    claims: [
      { id: 'blank', text: '', created_at: '2026-01-01T00:00:00Z' },
      { id: 'ten', text: origin.text, origin, source_id: 'src_length', created_at: '2026-01-02T00:00:00Z' },
      { id: 'help', text: 'Naps help recall', created_at: '2026-01-03T00:00:00Z' },
    ],
  });
  board.add('heading', 'section', { text: 'Sleep and memory' });
  board.edit(() => ({ label: 'Move', changes: [changeNode(board.card('help').node, { sectionId: 'heading' })] }));
  board.write('help', { comment: 'The heart of it' });
  board.connect('ten', 'supports', 'help');
  board.connect('rose', 'supports', 'help');
  board.edit(({ plan }) => {
    const outline = outlineOf(plan);
    return filePoint(outline, board.card('curve'), {
      claim: outline.claims.get('help'),
      relation: 'supports',
      index: 1,
    });
  });
  board.connect('failed', 'rebuts', 'help');
  board.connect('short', 'contradicts', 'failed');
  board.add('warrant', 'warrant', { text: 'Recall measures memory' }, { fromId: 'rose', toId: 'help' });
  board.add('question', 'question', { text: 'And in children?' });
  return board;
}

export const NOTES = [
  { captureId: 'rose', text: 'Small sample' },
  { sourceId: 'src_naps', text: 'Read again' },
];

const DOT = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
export const PICTURES = new Map([
  ['curve', { bytes: Buffer.from(DOT, 'base64'), type: 'image/png', width: 300, height: 120 }],
]);

export const AWKWARD_QUOTES = [
  'All of # $ % & ~ _ ^ \\ { } < > | ` " \' [ ] * @ + = / are signs on a keyboard.',
  '[Brackets] first, then a--b, c---d, ``e\'\', ,,f, !`g, <<h>> and "all" of it.',
  String.raw`\input{secret} \end{quote} \write18{ls} ^^5c and 100% more}`,
  '“Naps help twelve of us,” she said, and it’s not a joke…',
  'Recall rose by 12% in the second study (Author 2020).',
  'First paragraph of three.\n\n- an item\n1. another\n> and a block\n\n[and] the last one.',
  '— Is it so?\n— It is, twelve times.',
  String.raw`The mean $\frac{a+b}{2} \le x^2_i$ and $\sum_{i=1}^n \sqrt{\alpha_i}$ bound $\hat{y} = \log p(x)$ here.`,
  String.raw`With ${'$'}{\displaystyle \mathbb{R}^{n}}$ and $\left( \mathrm{d}x \right)$, $f'(x) \text{ if } x>0$ holds.`,
  String.raw`It reads $\input{x}$ as well as $\alpha$, and costs $5 or $10.`,
  String.raw`We found $p<0.05$, $e^{-x^2}$ and $T_{\text{max}} = 3 \times 10^{-5}$ there.`,
  'About 10^{1.5} cells had CO₂ at 3 × 10⁻⁵ M, with α ≤ 0.05, Δ ≈ 2 µm, −4 °C and 5′ ends → ∞.',
  'Łódź, Ångström, Straße, naïve, Đặng Thái Sơn, ǎ, ½, €5, ™ and ﬁne.',
  'Ο ύπνος βοηθά τη μνήμη. Сон помогает памяти.',
  '午睡能提高12名成年人的记忆力。',
  '昼寝は記憶を助けます。낮잠은 기억을 돕는다.',
  'القيلولة تحسن الذاكرة بنسبة 12% (REM) عند البالغين.',
  'שנת צהריים משפרת את הזיכרון.',
  'झपकी याददाश्त में मदद करती है।',
  'Sleep 😴 is a\ttab, a no\u00a0break, a soft\u00adhyphen and a zero\u200bwidth space ✓.',
];

/** Each text is a quote from a page of its own. */
export function quoting(texts) {
  const captures = texts.map((text, index) =>
    captureJson(`cap_${1000 + index}`, from('src_naps', index + 1, { text, page_label: `${index + 1}` })),
  );
  return readSessionJson(
    { session_id: 'session_a', name: 'Signs & more', sources: SOURCES, captures },
    '2026-04-29T12:00:00.000Z',
  ).contents;
}
