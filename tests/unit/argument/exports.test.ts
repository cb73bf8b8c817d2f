import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { writeBibliography } from '@/lib/argument/board/exports/board-formats';
import { writeBoardSvg } from '@/lib/argument/board/exports/board-svg';
import { writeMermaid } from '@/lib/argument/board/exports/mermaid';
import { writeOutline } from '@/lib/argument/board/exports/outline';
import { applyTemplate, templateOf } from '@/lib/argument/board/template';
import { loadBoard, readBoardFile, writeBoardFile } from '@/lib/exchange/board/board-file';
import { markdownBlock } from '@/lib/text/markdown-text';
import { captureJson, openBoard } from '../../support/board';

const FILE = {
  captures: [
    captureJson('a', {
      text: 'Naps improved recall.\n\nIn every group.',
      source_title: 'On naps',
      page: 3,
      last_page: 4,
    }),
    captureJson('b', { weight: 'red', source_title: 'A replication' }),
    captureJson('model', { text: 'Naps are good.', model_written: true, source_url: '' }),
  ],
  claims: [
    {
      id: 'claim',
      text: 'Naps help.',
      origin: { text: 'Naps help.', source_url: 'https://example.org/a', source_title: 'On naps' },
    },
  ],
};

function argued() {
  const board = openBoard(FILE);
  board.connect('a', 'supports', 'claim');
  board.connect('b', 'rebuts', 'claim');
  board.write('b', { answer: 'Its sample was small.' });
  board.add(
    'warrant',
    'warrant',
    { text: 'Recall is memory.', backing: 'By definition.' },
    { fromId: 'a', toId: 'claim' },
  );
  board.add('question', 'question', { text: 'How long?' });
  board.add('gap', 'gap', { text: 'Children.' });
  board.add('source', 'source', { text: 'A book', authors: 'Author, A.', year: '2020' });
  board.add('duplicate', 'source', { text: 'On naps, in full', url: 'https://example.org/a' });
  board.connect('question', 'see also', 'gap');
  return board;
}

test('the outline goes by claim, and only a source’s own words are quoted', () => {
  expect(writeOutline(argued().contents()).trimEnd().split('\n\n')).toEqual([
    '# Naps',
    '## 1. “Naps help.”',
    '— On naps, <https://example.org/a>',
    '### Evidence',
    '> Naps improved recall.\n>\n> In every group.',
    '— On naps, pp. 3–4, <https://example.org/a>',
    '**Warrant:** Recall is memory.',
    '**Backing:** By definition.',
    '### Counter-arguments',
    '> Words of b.',
    '— A replication, <https://example.org/b>',
    '**Answer:** Its sample was small.',
    '## Open questions',
    '**Question:** How long?',
    '## Gaps',
    '**Gap:** Children.',
    '## Not yet tied to a claim',
    '### Sleep',
    '**Model-written, not a quotation:** Naps are good.',
  ]);
});

test('the bibliography has each source once, typed ones too', () => {
  expect(writeBibliography(argued().contents()).split('\n').slice(2, -1)).toEqual([
    '- A replication. <https://example.org/b>',
    '- Author, A. (2020). A book.',
    '- On naps, in full. <https://example.org/a>',
  ]);
});

test('a board file loads again with every field, and into another session with its words', () => {
  const text = writeBoardFile(argued().own.document);
  const again = openBoard(FILE);
  again.own.apply(loadBoard(again.own.document, readBoardFile(text).contents));
  expect(JSON.parse(writeBoardFile(again.own.document))).toEqual(JSON.parse(text));

  const other = openBoard({ session_id: 'session_b' });
  other.own.apply(loadBoard(other.own.document, readBoardFile(text).contents));
  expect(other.card('claim')).toBeUndefined();
  expect(writeOutline(other.contents())).toMatch(/Evidence:\*\* Naps improved.*Warrant:\*\* Recall.*Model-written/s);
});

test('a board saved as a template holds its own nodes and no capture', () => {
  const { template } = readBoardFile(JSON.stringify(templateOf(argued().scene(), 'Mine', new Set())));
  const board = openBoard();
  board.edit((scene) => applyTemplate(scene, template));
  expect([board.scene().placed.size, board.scene().stretches.length]).toEqual([6, 1]);
});

test.each([
  ['{"nodes":', 'not JSON'],
  ['{"name":"A","nodes":[{"id":"a","kind":"poem","x":0,"y":0}]}', 'nodes.0.kind'],
  [
    '{"name":"A","nodes":[{"id":"a","kind":"gap","x":0,"y":0}],"connectors":[{"fromId":"a","toId":"b","type":"supports"}]}',
    'no node "b"',
  ],
  ['{"format":"argus-board","captures":[],"board":{"nodes":[{"id":"a"}],"connectors":[]}}', 'Card 1: kind'],
  ['[1]', 'not session JSON'],
])('%s is refused with its cause', (text, cause) => {
  expect(() => readBoardFile(text)).toThrow(cause);
});

test('markup in a quote stays text in Markdown, Mermaid and SVG', () => {
  const pieces = [
    '*',
    '_',
    '`',
    '\\',
    '<b>',
    '<!--',
    '-->',
    '](x)',
    '[',
    ']:',
    '#',
    '- ',
    '1. ',
    '>',
    '|',
    '=',
    '&amp;',
    '~~',
    '~',
    '"',
    'a',
    ' ',
    '\n',
  ];
  const typesIn = (tokens) => tokens.flatMap(({ type, tokens: inner = [] }) => [type, ...typesIn(inner)]);
  const holds = (parts) => {
    const text = `x${parts.join('')}x`;
    expect(
      typesIn(marked.lexer(markdownBlock(text))).filter(
        (type) => !['paragraph', 'text', 'escape', 'space', 'br'].includes(type),
      ),
    ).toEqual([]);
    const board = openBoard({ captures: [captureJson('a', { text })] });
    expect(writeMermaid(board.contents()).split('\n')[2]).toMatch(/^ {4}n\d\["[^"<>`[\]]*"\]$/);
    expect(writeBoardSvg(board.scene())).not.toMatch(/<b>|<!--|&(?!#)/);
  };
  fc.assert(fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), holds), { seed: 5, numRuns: 300 });
});

test('a quote from the welcome page is cited without the extension’s own address', () => {
  const source_url = 'chrome-extension://abcdefgh/welcome.html';
  const contents = openBoard({ captures: [captureJson('a', { source_url, source_title: 'Welcome' })] }).contents();
  for (const text of [writeOutline(contents), writeBibliography(contents)]) {
    expect(text).toContain('Welcome');
    expect(text).not.toContain('extension:');
  }
});

test('highlights stand apart from the quotes that still want a claim', () => {
  const captures = [captureJson('a'), captureJson('b', { weight: 'neutral', text: 'A nap is a short sleep.' })];
  const [unfiled, highlights] = writeOutline(openBoard({ captures }).contents()).split('## Highlights');
  expect(unfiled).toContain('## Not yet tied to a claim');
  expect(unfiled).not.toContain('A nap is a short sleep.');
  expect(highlights).toContain('A nap is a short sleep.');
});
