export const HOSTILE =
  '=1+1 | {a ](b) --> <script>alert(1)</script> "q" #1 50% a_b $5 & \\x @key\n# Not a heading\nER  - ';

/** A session file with a PDF quote, a quote full of signs, a model's note, a connection and a claim. */
export function sampleSession() {
  const filed = { theme: 'Sleep', subtopic: 'Memory', timestamp: '2026-04-29T14:32:00Z' };
  return {
    session_id: 'session_20260429_x7k2',
    name: 'Sleep study',
    created_at: '2026-04-29T12:00:00Z',
    themes: [{ id: 'theme_a1', name: 'Sleep', subtopics: ['Memory', 'Mood'] }],
    captures: [
      {
        ...filed,
        id: 'cap_1',
        text: 'Naps 😴 helped.',
        weight: 'green',
        source_id: 'src_1',
        source_url: 'https://example.org/naps.pdf',
        page: 3,
        page_label: '12',
        version: 'v2',
        anchor: { exact: 'Naps 😴 helped.', prefix: 'Yes. ', position: { start: 5, end: 20 }, fingerprint: 'abc' },
        context: { before: 'Yes.', after: 'A lot.', heading: 'Results' },
      },
      {
        ...filed,
        id: 'cap_2',
        text: HOSTILE,
        weight: 'red',
        source_id: 'src_2',
        source_url: 'https://example.org/a_(b)',
        source_title: HOSTILE,
      },
      { ...filed, id: 'cap_3', text: 'A summary.', weight: 'neutral', kind: 'note', model_written: true },
    ],
    connections: [{ from_id: 'cap_2', to_id: 'cap_1', relationship: 'contradicts' }],
    claims: [{ id: 'claim_1', text: HOSTILE, evidence: [{ capture_id: 'cap_1', relation: 'supports' }] }],
    sources: [
      {
        id: 'src_1',
        kind: 'pdf',
        cite_key: 'author2020naps',
        urls: ['https://example.org/naps.pdf'],
        corrected: ['title'],
        csl: {
          type: 'article-journal',
          title: 'On naps',
          author: [{ family: 'Author', given: 'Ann' }, { literal: 'Some Agency' }, { family: '王', given: '小明' }],
          issued: { 'date-parts': [[2020, 3]] },
          DOI: '10.1234/naps_1',
          mirrored: 'B2',
        },
      },
      {
        id: 'src_2',
        kind: 'web',
        cite_key: 'signs:',
        urls: ['https://example.org/a_(b)'],
        csl: { type: 'webpage', title: HOSTILE },
      },
    ],
  };
}
