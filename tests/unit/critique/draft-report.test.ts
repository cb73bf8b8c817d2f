import { marked } from 'marked';
import { expect, test } from 'vitest';
import { gapsInCheck, writeDraftReport } from '@/lib/critique/draft/report';

const original = {
  kind: 'text',
  id: 'text_1',
  title: 'On naps',
  label: 'Oak, 2019',
  locator: { kind: 'none' },
  anchor: { exact: '', prefix: '', suffix: '' },
};
const exact = { state: 'exact', quote: 'naps help', trueWords: 'naps help', original, citation: { verdict: 'right' } };
const reportOf = (found, rest = {}) =>
  writeDraftReport({
    checked: { quotations: [], citations: [], runs: [], ...found },
    format: 'word',
    date: 'May 1, 2026',
    gaps: [],
    ...rest,
  });

test('a report has the problems first, and each finding once', () => {
  const wrongPage = { verdict: 'wrong_page', cited: '(Oak 2019, 3)', right: '(Oak 2019, 4)' };
  const report = reportOf({
    quotations: [
      { ...exact, line: 1 },
      { ...exact, line: 2, citation: wrongPage },
      { ...exact, line: 3, original: { ...original, notice: 'retraction' } },
      { ...exact, line: 4, state: 'altered', quote: 'naps *harm*', citation: wrongPage },
    ],
    citations: [{ line: 5, problem: 'retracted', cited: '(Elm 2020)', reason: 'It was retracted.' }],
    runs: [{ line: 6, text: 'and so on', wordCount: 12, original, citation: { verdict: 'none' } }],
  });
  expect(report.match(/^#.*/gm)).toEqual([
    '# Check of a draft',
    ...['## Altered (1)', '### Paragraph 4 (wrong page)', '## Wrong page (1)', '### Paragraph 2 (words are exact)'],
    ...['## Retracted source (2)', '### Paragraph 3 (words are exact)', '### Paragraph 5'],
    ...['## No quotation marks (1)', '### Paragraph 6', '## Exact, no problem (1)', '### Paragraph 1'],
  ]);
  expect(report).toContain('> naps harm\n\n- The source says: “naps help”\n- Found in: Oak, 2019 — On naps');
  expect(report).toContain('- Right citation: `(Oak 2019, 4)`');
});

test('the words of a draft and of its sources stay text in a report', () => {
  const signs = '<img src=x> ![a](b) `` \n# c';
  const quotation = {
    line: 1,
    state: 'altered',
    quote: signs,
    trueWords: signs,
    reason: signs,
    original: { ...original, title: signs, label: signs },
    citation: { verdict: 'wrong_source', cited: signs, right: signs },
  };
  const html = marked.parse(reportOf({ quotations: [quotation] }, { name: signs, gaps: [signs] }), { async: false });
  expect(html.match(/<(img|a|h1)\b/g)).toEqual(['<h1']);
  expect(html.match(/&lt;img src=x&gt;/g)).toHaveLength(8);
});

test('a report says what the check could not see', () => {
  expect(gapsInCheck({}, 0)).toEqual([]);
  expect(reportOf({}, { gaps: gapsInCheck({ included: ['two'] }, 3) })).toMatch(
    /3 kept texts are still being read.* 1 other file, not checked here: two\./,
  );
});
