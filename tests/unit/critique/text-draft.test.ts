import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { draftOfText, readDraftFile } from '@/lib/critique/draft/files/draft-file';
import { withoutMarkup } from '@/lib/text/quotations/markup';
import { checkQuotations } from '../../support/checking';

const tex = String.raw;
const fromLatex = (source: string) => draftOfText(source, 'a.tex').markdown;

async function quotationsOf(text: string, name = '') {
  const draft = draftOfText(text, name);
  const found = await checkQuotations(draft.markdown, {}, draft);
  return found.map(({ quote, line }) => [withoutMarkup(quote).replace(/\s+/g, ' '), line]);
}

describe('LaTeX', () => {
  test.each([
    ["``a `b''' and `c'", "“a ‘b’” and ‘c'"],
    [tex`\enquote{a \enquote*{b}} \say{c} \foreignquote{german}{d}`, '“a ‘b’” “c” “d”'],
    [tex`\textquote[Oak 2019][.]{a} \textquote[{\cite[3]{oak}}]{b}`, '“a” (Oak 2019) “b” [@oak, p. 3]'],
    [tex`\textcquote[see][3]{oak}{a} \foreignblockcquote{french}[4]{elm}{b}`, '“a” [see @oak, p. 3] “b” [@elm, p. 4]'],
    [tex`\enquote{\textins{T}he \textelp{} end}`, '“[T]he […] end”'],
    ['"`f"ur Stra"se"\' ">a"< \\glqq b\\grqq{} \\og c\\fg{} <<d>>', '„für Straße“ »a« „b“ «c» «d»'],
    ['"apples"~and "oranges"', '"apples" and "oranges"'],
    [tex`na\"{\i}ve \'etude {\c c}a \v{S}koda Stra\ss e \o{}l`, 'naïve étude ça Škoda Straße øl'],
    [tex`a---b, 3--4, 12\,\% \& more\ldots{} Dr.~Oak hy\-phen`, 'a—b, 3–4, 12 % & more… Dr. Oak hyphen'],
    [tex`\emph{a} {\bf b} \textcolor{red}{c}\label{x}\index{y} \gls[long]{d} \href{http://a/%20}{e}`, 'a b c d e'],
    [
      tex`$r^2 < 0.5$, CO$_2$, 20$^\circ$C, \(\alpha\), $f''$, 2\textsuperscript{nd}`,
      'r² < 0.5, CO₂, 20°C, α, f′′, 2nd',
    ],
    [tex`$\frac{a}{b}$ $a$$b$`, tex`$\frac{a}{b}$ ab`],
    [tex`\replaced{new}{old} \deleted{gone}\added{here}`, 'new here'],
    [tex`2*3 a@b [x](y) \_z \verb|*"| \url{a_b%c}`, tex`2\*3 a\@b \[x\](y) \_z \*" a_b%c`],
    [tex`a \footnote{See \enquote{b}.\par More.} c`, 'a^[See “b”. More.] c'],
    ["\\newcommand{\\q}[2][3]{``#2''\\cite[#1]{oak}}\\def\\eg{e.g.\\xspace}\\q{\\eg a}", '“e.g. a”[@oak, p. 3]'],
  ])('%s', (source, markdown) => expect(fromLatex(source)).toBe(markdown));

  test.each([
    [tex`\cite{oak}`, '[@oak]'],
    [tex`\cite[3]{oak}`, '[@oak, p. 3]'],
    [tex`\citep[see][pp.~3--5]{oak, elm_1}`, '[see @oak; @elm_1, pp. 3–5]'],
    [tex`\citep[e.g.][]{oak}`, '[e.g. @oak]'],
    [tex`\Textcite[3--5]{oak}`, '@oak [pp. 3–5]'],
    [tex`\citet*{oak}`, '@oak'],
    [tex`\citeauthor{oak} \citeyearpar[xii]{oak}`, '@oak [-@oak, p. xii]'],
    [tex`\autocite[\pno~3\psq]{oak}`, '[@oak, p. 3 f.]'],
    [tex`\parencite[ch.~2]{oak}`, '[@oak, ch. 2]'],
    [tex`\footcite[Vgl.][S.~3]{oak}`, '^[[Vgl. @oak, S. 3]]'],
    [tex`\cites[3]{oak}[see][4]{elm} so`, '[@oak, p. 3; see @elm, p. 4] so'],
    [tex`\volcite{2}[3]{oak}`, '[@oak, p. 3]'],
    [tex`\cite<see>[p.~3]{oak}`, '[see @oak, p. 3]'],
    [tex`\nocite{oak}`, ''],
  ])('%s', (source, markdown) => expect(fromLatex(source)).toBe(markdown));

  const THESIS = [
    tex`\documentclass{book} \title{"Preamble"}`,
    tex`\newenvironment{excerpt}{\begin{quote}\small}{\end{quote}}`,
    tex`\begin{document}`,
    tex`\chapter{One} % "a comment"`,
    'It says ``naps % not here',
    '  % nor here',
    "help'' and",
    "- ``so on''.\\footnote{%",
    tex`  \enquote{in a note}}`,
    tex`\begin{verbatim}`,
    '"code" % }',
    tex`\end{verbatim}`,
    tex`\iffalse "off" \ifx a \fi "still off" \fi`,
    tex`\begin{quotation}`,
    '[T]ides turn.',
    '',
    tex`They return. \cite{oak}`,
    tex`\end{quotation}`,
    tex`\begin{displaycquote}[3]{oak}Displayed.\end{displaycquote}`,
    tex`\begin{excerpt}Own block.\end{excerpt}`,
    tex`\begin{equation} f''(x) = "y" \end{equation}`,
    tex`\end{document} "after"`,
  ].join('\n');

  test('only what is printed is read, and each quotation has its line', async () => {
    expect(await quotationsOf(THESIS)).toEqual([
      ['naps help', 5],
      ['so on', 8],
      ['in a note', 9],
      ['[T]ides turn. They return.', 15],
      ['Displayed.', 19],
      ['Own block.', 20],
    ]);
    expect(fromLatex(THESIS)).toContain('> Displayed. [@oak, p. 3]');
  });

  test('a mark is found however long its line is', () => {
    const sources = Array.from({ length: 40 }, (_, index) => `${'a'.repeat(980 + index)} \`\`b''`);
    expect(sources.filter((source) => !fromLatex(source).endsWith(' “b”'))).toEqual([]);
  });

  test('a file from Windows reads the same', async () => {
    const saved = new TextEncoder().encode(`\ufeff${THESIS.replaceAll('\n', '\r\n')}`);
    expect(await readDraftFile(saved, 'THESIS.TEX')).toEqual(draftOfText(THESIS));
  });

  test('files that it brings in are named', () => {
    expect(() => fromLatex(tex`\title{Naps}\include{one}\input{two}`)).toThrow(
      'only brings in 2 other files (one, two)',
    );
    expect(draftOfText(tex`\enquote{Naps} \input{two}`).included).toEqual(['two']);
  });

  test('what never closes hides nothing', async () => {
    const source = tex`\begin{verbatim} \iffalse \emph{ $5 } } { \cite[ \enquote{naps}`;
    expect(await quotationsOf(source, 'a.tex')).toEqual([['naps', 1]]);
  });

  test.each([
    ['{'.repeat(300), 'nested more than 255 deep'],
    [tex`\begin{a}`.repeat(300), 'nested more than 255 deep'],
    [tex`\def\x{{\y}}\def\y{{\x}}\x`, 'nested more than 255 deep'],
    [tex`\def\x{\y ${'word '.repeat(99)}}\def\y{\x\x}\x`, 'without end'],
  ])('what has no end is refused (%#)', (source, cause) => expect(() => fromLatex(source)).toThrow(cause));

  test('any jumble of LaTeX has a line for each of its lines', () => {
    const pieces = tex`{ } [ ] $ % \ \begin{quote} \end{quote} \footnote \enquote \cites \section \" ^ \def \item a`;
    const unit = fc.constantFrom(...pieces.split(' '), ' ', '\n', '\n\n', '\\\\');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 30 }), (source) => {
        const { markdown, lines = [] } = draftOfText(source, 'a.tex');
        expect(lines).toHaveLength(markdown ? markdown.split('\n').length : 0);
        expect(lines.filter((line) => line < 1 || line > source.split('\n').length)).toEqual([]);
      }),
      { seed: 17, numRuns: 500 },
    );
  });
});

test.each([
  ['latex', "Oak says ``naps help'' \\citep{oak}."],
  ['latex', "``Recall rose by 12\\% in adults''"],
  ['markdown', 'Recall rose by 12% in “adults”, with $\\alpha = 1$.'],
  ['markdown', '# Notes\n\n> Naps help. [@oak]\n\nUse \\cite{oak} in LaTeX.'],
  ['markdown', 'An example:\n\n```tex\n\\begin{document}\n\\cite{oak}\n```\n'],
])('pasted text is told to be %s (%#)', (format, text) => expect(draftOfText(text).format).toBe(format));

describe('a footnote in Markdown', () => {
  test('stands at its mark, and its words keep their lines', async () => {
    const text = 'Naps.[^a] “After”\n\n[^a]: Oak says “one”,\nand] “two”.\n\n    > Three.\n\n“Last”';
    expect(draftOfText(text).markdown).toBe(
      'Naps.^[\nOak says “one”,\nand\\] “two”.\n“Three.”\n] “After”\n\n\n\n\n\n\n“Last”',
    );
    expect((await quotationsOf(text)).toSorted()).toEqual([
      ['After', 1],
      ['Last', 8],
      ['Three.', 6],
      ['one', 3],
      ['two', 4],
    ]);
  });

  test('stays inside its block quotation, and is repeated at a second mark', () => {
    expect(draftOfText('> Naps.[^1]\n\nSo.[^1]\n\n[^1]: Oak, 3.').markdown).toBe(
      '> Naps.^[\n> Oak, 3.\n> ]\n\nSo.^[\nOak, 3.\n]\n\n',
    );
  });

  test('is left alone in code, with no mark, and with no text', () => {
    const text = '`[^1]` and [^2]\n\n```\n[^1]\n```\n\n[^1]: Oak.';
    expect(draftOfText(text)).toEqual({ format: 'markdown', markdown: text });
  });
});
