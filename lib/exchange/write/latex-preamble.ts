// A preamble under which no character of a text is lost. pdfLaTeX knows only Latin letters, so each other character gets
// a definition: α is `\alpha`, ⁵ is a raised 5, and 中 is a box that says U+4E2D. LuaLaTeX prints them all, with a font
// for each script, and has the same box for what its fonts lack.

import { COMMAND_OF_SIGN } from '@/lib/text/formula-symbols';
import { latexText } from '@/lib/text/latex-text';

/** What the T1 and TS1 encodings have. */
const KNOWN =
  /[\0-~\u00a0-\u00b1\u00b4-\u00b8\u00ba-\u0125\u0128-\u0137\u0139-\u013e\u0141-\u0148\u014a-\u0165\u0168-\u017eȘșȚț–—‘’‚“”„†‡•…‰‹›€™]/u;

const LOOKALIKES = new Map([
  ...Array.from('ΑΒΕΖΗΙΚΜΝΟΡΤΧο', (letter, index): [string, string] => [letter, 'ABEZHIKMNOPTXo'.charAt(index)]),
  ...Object.entries({ '‐': '-', '‑': '-', '‒': '--', '―': '---', '⁄': '/', '−': '$-$', '′': "$'$", '″': "$''$" }),
  ...Object.entries({ '√': '$\\surd$', '∆': '$\\Delta$', '‖': '$\\|$', '✓': '$\\checkmark$', '∕': '/', ʼ: '’' }),
  ...Array.from('ℂℕℚℝℤ', (letter): [string, string] => [letter, `$\\mathbb{${letter.normalize('NFKC')}}$`]),
]);

const HAN = String.raw`\p{scx=Han}\u3000-\u303f\uff00-\uffef`;

/** Those that need a font of their own, and Babel for their direction, their shapes or their line breaks. */
const SCRIPTS: { language: string; font: string; shownBy: RegExp; letters?: RegExp }[] = [
  {
    language: 'japanese',
    font: 'Noto Serif CJK JP',
    shownBy: /[\p{sc=Hiragana}\p{sc=Katakana}]/u,
    letters: new RegExp(String.raw`[\u3040-\u30ff${HAN}]`, 'u'),
  },
  { language: 'korean', font: 'Noto Serif CJK KR', shownBy: /\p{sc=Hangul}/u },
  { language: 'chinese', font: 'Noto Serif CJK SC', shownBy: new RegExp(`[${HAN}]`, 'u') },
  { language: 'arabic', font: 'Noto Naskh Arabic', shownBy: /[\u0600-\u06ff\u0750-\u077f]/ },
  { language: 'hebrew', font: 'Noto Serif Hebrew', shownBy: /[\u0590-\u05ff]/ },
  { language: 'hindi', font: 'Noto Serif Devanagari', shownBy: /[\u0900-\u097f]/ },
  { language: 'bengali', font: 'Noto Serif Bengali', shownBy: /[\u0980-\u09ff]/ },
  { language: 'tamil', font: 'Noto Serif Tamil', shownBy: /[\u0b80-\u0bff]/ },
  { language: 'thai', font: 'Noto Serif Thai', shownBy: /[\u0e00-\u0e7f]/ },
];

const codeOf = (character: string): string =>
  (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');

/** What prints it with LaTeX's own fonts. */
function standInFor(character: string): string | undefined {
  if (/\p{Default_Ignorable_Code_Point}/u.test(character)) return '';
  const [known, command] = [LOOKALIKES.get(character), COMMAND_OF_SIGN.get(character)];
  if (known ?? command) return known ?? `$\\${command}$`;
  const plain = Array.from(character.normalize('NFKC'), (each) => {
    if (KNOWN.test(each)) return latexText(each);
    return each === character ? undefined : standInFor(each);
  });
  if (plain.includes(undefined) || /\p{scx=Han}|[\uff00-\uffef]/u.test(character)) return undefined;
  if (/[\u2080-\u209cᵢ-ᵪⱼ]/.test(character)) return `\\textsubscript{${plain.join('')}}`;
  return /[¹²³\u2070-\u207f\p{Lm}]/u.test(character) ? `\\textsuperscript{${plain.join('')}}` : plain.join('');
}

const UNKNOWN_RUN = new RegExp(`(?:(?!${KNOWN.source}).)+`, 'gu');

/** For a document with someone else's preamble. Text that needs LuaLaTeX anyway keeps all of its characters. */
export function withStandIns(latex: string): string {
  const unknown = new Set(latex.match(UNKNOWN_RUN)?.join(''));
  if ([...unknown].some((character) => standInFor(character) === undefined)) return latex;
  return latex.replace(UNKNOWN_RUN, (run) =>
    Array.from(run, standInFor)
      .join('')
      .replace(
        /(?<=\\textsuperscript\{[^{}]{1,8})\}\\textsuperscript\{|(?<=\\textsubscript\{[^{}]{1,8})\}\\textsubscript\{/g,
        '',
      )
      .replaceAll('$$', ''),
  );
}

function definitionOf(character: string): string {
  const standIn = standInFor(character);
  const code = codeOf(character);
  const meaning = standIn === '' ? '' : `\\glyphor{${code}}{${standIn ?? `\\lacking{${code}}`}}`;
  return `\\newunicodechar{${character}}{${meaning}}`;
}

/** Without `no-math`, the Ω of `\mathrm{\Omega}` would vanish. */
const FONTS = String.raw`\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \usepackage{lmodern}
\else
  \usepackage[no-math]{fontspec}
\fi`;

const GLYPHS = String.raw`
% A character that the font lacks is printed by its stand-in, or else as its number in a box.
\usepackage{newunicodechar}
\DeclareRobustCommand{\lacking}[1]{\allowbreak{\fboxsep=1pt\fbox{\tiny U+#1}}\hskip 0pt plus 1pt\relax}
\ifPDFTeX
  \DeclareRobustCommand{\glyphor}[2]{#2}
\else
  \DeclareRobustCommand{\glyphor}[2]{\iffontchar\font"#1 \char"#1 \else#2\fi}
\fi`;

const WIDE_FONTS = String.raw`\ifPDFTeX
  \PackageWarningNoLine{ARGUS}{Compile with LuaLaTeX to print every character}
\else
  \IfFontExistsTF{Noto Serif}{\setmainfont{Noto Serif}}{}
\fi`;

const BABEL = String.raw`\ifLuaTeX
  \usepackage[english,bidi=basic]{babel}
  \usepackage{csquotes}
  \newcommand{\withscript}[3]{\IfFontExistsTF{#2}{%
    \babelprovide[import,onchar=ids fonts]{#1}\babelfont[#1]{rm}[Renderer=Harfbuzz]{#2}}{#3}}
\else
  \newcommand{\withscript}[3]{#3}
\fi`;

/** Babel's public way is to select the language, in which biblatex would then have no words for the citation. */
const DIRECTION = String.raw`\newenvironment{righttoleft}{}{\par}
\makeatletter
\ifdefined\bbl@pardir\AtBeginEnvironment{righttoleft}{\bbl@pardir\@ne\bbl@textdir\@ne}\fi
\makeatother`;

/** `text` is all that will be set, the bibliography too. */
export function fontsFor(text: string): { lines: string[]; needsLua: boolean } {
  const others = new Set([...new Set(text)].filter((character) => !KNOWN.test(character)).sort());
  const needsLua = [...others].some((character) => standInFor(character) === undefined);
  if (others.size === 0) return { lines: [FONTS], needsLua };
  const scripts = SCRIPTS.flatMap(({ language, font, shownBy, letters = shownBy }) => {
    if (![...others].some((character) => shownBy.test(character))) return [];
    const own = [...others].filter((character) => letters.test(character));
    for (const character of own) others.delete(character);
    const definitions = own.map((character, index) => (index % 4 === 0 ? '%\n  ' : '') + definitionOf(character));
    return `\\withscript{${language}}{${font}}{${definitions.join('')}}`;
  });
  const lines = [
    FONTS,
    ...(needsLua ? [WIDE_FONTS] : []),
    GLYPHS,
    ...[...others].map(definitionOf),
    ...(scripts.length > 0 ? [BABEL, ...scripts] : []),
    ...(text.includes('\\begin{righttoleft}') ? [DIRECTION] : []),
  ];
  return { lines, needsLua };
}
