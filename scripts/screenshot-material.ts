// Two articles, a paper and a chapter that were written for the manual's pictures. Their authors are placeholders.
import { column, makePdf } from '../tests/support/make-pdf';
import { paragraph, run, wordFile } from '../tests/support/word-file';

export const CLAIMS = ['Notes should keep the author’s exact words', 'Collecting quotes is not yet thinking'];

export const PASSAGES = {
  checked: 'A quotation can be checked against its source by anyone, at any time.',
  hedge: 'Each retelling drops a hedge, until a guess has become a finding.',
  definition: 'A paraphrase is an author’s point in a reader’s words.',
  restate: 'You can copy a sentence without understanding it.',
  progress: 'A page full of highlights feels like progress, and so puts off the work of judging.',
  cut: 'Exact words mislead too, once they are cut from the sentence that limited them.',
};

function article(title: string, author: string, paragraphs: string[]): string {
  return `<!doctype html><html lang="en"><title>${title}</title>
    <meta name="author" content="${author}"><meta property="og:site_name" content="Sample Essays">
    <meta property="article:published_time" content="2025-03-04">
    <body style="margin: 28px 48px; color: #222; font: 18px/1.7 Georgia, 'Noto Serif', serif"><article>
    <h1 style="margin: 0; font-size: 28px">${title}</h1><p style="margin: 0; color: #666; font-size: 14px">By ${author}</p>
    ${paragraphs.map((text) => `<p>${text}</p>`).join('')}</article>`;
}

export const FIRST_ARTICLE = article('The case for exact words', 'A. Sample', [
  `${PASSAGES.definition} It is quick to write and easy to read, and it has one fault, which shows only when somebody
    doubts it and asks what the author really said.`,
  `${PASSAGES.checked} A paraphrase can be checked only against a memory. ${PASSAGES.hedge}`,
]);

export const SECOND_ARTICLE = article('In praise of paraphrase', 'B. Example', [
  `${PASSAGES.restate} You cannot restate one. ${PASSAGES.progress}`,
  `${PASSAGES.cut} A fair summary is often the truer record.`,
]);

const PAPER_LINES = [
  'A thesis outlasts the memory of the reading that it rests on. This paper asks what a note',
  'must hold if it is to be of use when its writer has forgotten making it.',
  '',
  "After a year, you can no longer tell which words in a note were the author's and which",
  'were your own. The remedy is to keep the two apart from the first day, and to write down',
  'the page while the book is still open.',
  '',
  'Notes become an argument when each one is tied to a claim that could turn out false.',
  'Until then they are a collection, however well it is sorted. A claim gives each note a side,',
  'and shows which side is thin.',
];

const pageOf = (number: number, ...parts: object[][]): object[] => [
  ...parts.flat(),
  ...column(['Sample Papers 1 (2025) 41–43'], { y: 50, size: 9 }),
  ...column([String(number)], { x: 530, y: 50, size: 9 }),
];
const body = (lines: string[], y: number): object[] => column(lines, { y, size: 12.5, leading: 17 });

export const PAPER = makePdf([
  pageOf(
    41,
    column(['Keeping notes for years'], { y: 100, size: 22 }),
    column(['C. Specimen'], { y: 124, size: 13 }),
    body(PAPER_LINES, 160),
  ),
  pageOf(42, body(['Keep the sentence before and the sentence after, and a quote stays honest.'], 100)),
  pageOf(43, body(['A note that nobody can find again might as well not have been made.'], 100)),
]);

/** It has an exact quotation, an altered one, and one that cites the wrong page. */
export const CHAPTER = wordFile(
  [
    'Why this thesis quotes',
    'A quotation “can be checked against its source by anyone, at any time” (Sample, 2025).',
    'Memory is no help: “After a month, you can no longer tell which words in a note were the author’s” (Specimen, 2025, p. 41).',
    'Context matters too. “Keep the sentence before and the sentence after, and a quote stays honest” (Specimen, 2025, p. 41).',
  ]
    .map((text) => paragraph(run(text)))
    .join(''),
);
