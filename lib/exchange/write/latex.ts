import { type Cited, type ManuscriptBlock, MISSING_IMAGE, wordsInLine } from '@/lib/argument/board/exports/manuscript';
import type { SessionContents } from '@/lib/model/session-contents';
import { latexCite } from '@/lib/text/latex-text';
import { unrecordedCitation } from './author-year';
import { writeBibtex } from './bibtex';
import { fontsFor } from './latex-preamble';
import { latexLine, latexWords } from './latex-words';
import { manuscriptFor, type WriteOptions } from './options';
import { oneLine } from './references';
import { readsRightToLeft } from './typeset';

const SECTIONS = ['section', 'subsection', 'subsubsection'];

/** LaTeX nests four lists of one kind at most. */
const DEEPEST_LIST = 3;

const within = (environment: string, text: string): string => `\\begin{${environment}}\n${text}\n\\end{${environment}}`;

function citation(cited: Cited | undefined): string {
  if (!cited) return '';
  return cited.work ? `~${latexCite(cited.work.key, cited.pages)}` : ` ${latexLine(unrecordedCitation(cited))}`;
}

function paragraphsIn(block: ManuscriptBlock, { images, imagePaths }: WriteOptions): string[] {
  if (block.kind === 'hint') return [`\\emph{${latexLine(block.text)}}`];
  if (block.kind === 'side') return [`\\medskip\\textsc{${block.text}}\\nopagebreak`];
  if (block.kind === 'list')
    return [within('itemize', block.items.map((item) => `\\item{} ${latexLine(item)}`).join('\n'))];

  const cite = citation(block.cited);
  const warning = block.cited?.notice ? [`\\textbf{${block.cited.notice}.}`] : [];
  if (block.kind === 'heading') {
    const command = SECTIONS[block.level - 1] ?? SECTIONS.at(-1);
    return [`\\${command}*{${latexWords(oneLine(wordsInLine(block)))}${cite}}`, ...warning];
  }
  if (block.kind === 'quote') {
    const words = latexWords(block.text, block.pageWords) + cite;
    return [within('quote', readsRightToLeft(block.text) ? within('righttoleft', words) : words), ...warning];
  }
  const labelled = (label: string): string =>
    `${`\\textbf{${latexLine(label)}:} ${latexWords(wordsInLine(block))}`.trim()}${cite}`;
  if (block.kind === 'remark') return [labelled(block.label), ...warning];

  const [image, path] = [images?.get(block.captureId), imagePaths?.get(block.captureId)];
  // A pixel is three quarters of a point, and a line has about 400 of those.
  const width = Math.min(1, ((image?.width ?? 0) * 0.75) / 400).toFixed(2);
  const picture =
    path && image?.type !== 'image/webp'
      ? `\\includegraphics[width=${Math.max(0.02, Number(width))}\\linewidth,height=0.6\\textheight,keepaspectratio]{${path}}\\nopagebreak`
      : `\\emph{${MISSING_IMAGE}}`;
  return [picture, labelled('Image'), ...warning];
}

/** It keeps to LaTeX's own commands where it can, so that a part of it can be pasted into another document. */
function bodyOf(blocks: ManuscriptBlock[], options: WriteOptions): string {
  const lines: string[] = [];
  let open = 0;
  for (const block of blocks) {
    const depth = Math.min('depth' in block ? block.depth : 0, DEEPEST_LIST);
    for (; open > depth; open--) lines.push('\\end{itemize}');
    lines.push('');
    for (; open < depth; open++) lines.push('\\begin{itemize}\\item[]');
    lines.push(paragraphsIn(block, options).join('\n\n'));
  }
  return [...lines, ...Array(open).fill('\\end{itemize}')].join('\n');
}

/** A record from BibTeX keeps its own spelling, and may name its journal by a command of its first owner's document. */
function commandsFor(bibliography: string): string[] {
  const journals = new Set(Array.from(bibliography.matchAll(/^ {2}journal = \{\\([a-z]+)\}/gm), ([, name]) => name));
  return [
    ...[...journals].map((name) => `\\providecommand{\\${name}}{${name}}`),
    ...(bibliography.includes('\\noopsort') ? ['\\providecommand{\\noopsort}[1]{}'] : []),
    ...(bibliography.includes('\\enquote') ? ['\\usepackage{csquotes}'] : []),
  ];
}

/** By name. With `bibliographyFile`, the references are in that file, and otherwise in the document. */
function latexFiles(
  contents: SessionContents,
  options: WriteOptions,
  bibliographyFile?: string,
): Record<string, string> {
  const { title, blocks, works } = manuscriptFor(contents, options);
  const sources = works.map(({ source, key }) => ({ ...source, citeKey: key }));
  // Notes on sources are in the text, and need not lie in the bibliography too.
  const bibliography = writeBibtex({ ...contents, sources }, { exportedAt: options.exportedAt })
    .toWellFormed()
    .normalize('NFC');
  const body = bodyOf(blocks, options);
  const { lines, needsLua } = fontsFor(latexLine(title) + body + bibliography.replace(/^ {2}abstract = .*/gm, ''));
  const resource = bibliographyFile ?? '\\jobname-argus.bib';
  const inside = `\\begin{filecontents*}[overwrite]{${resource}}\n${bibliography}\\end{filecontents*}`;
  const references = [
    '',
    ...(bibliographyFile ? [] : [inside]),
    '\\usepackage[style=authoryear,maxcitenames=2,maxbibnames=20,uniquelist=false,uniquename=false]{biblatex}',
    '\\usepackage{xurl}',
    `\\addbibresource{${resource}}`,
    '\\let\\cite\\parencite',
    ...commandsFor(bibliography),
  ];
  const main = [
    ...(needsLua ? ['% !TeX program = lualatex'] : []),
    '\\documentclass[11pt]{article}',
    '\\usepackage[margin=3cm]{geometry}',
    '\\usepackage{amsmath,amssymb,graphicx,parskip}',
    ...lines,
    ...(works.length > 0 ? references : []),
    '\\emergencystretch=3em',
    '',
    `\\title{${latexLine(title)}}\n\\author{}\n\\date{}`,
    '',
    '\\begin{document}\n\\maketitle',
    body,
    ...(works.length > 0 ? ['', '\\printbibliography'] : []),
    '\\end{document}\n',
  ];
  return {
    'main.tex': main.join('\n'),
    ...(bibliographyFile && { [bibliographyFile]: bibliography }),
    // Overleaf reads this, and runs pdfLaTeX unless it is told otherwise.
    ...(needsLua && {
      latexmkrc: "# Some of the text is in a script that pdfLaTeX cannot print.\n$pdflatex = 'lualatex %O %S';\n",
    }),
  };
}

/** One file that compiles by itself. */
export const writeLatex = (contents: SessionContents, options: WriteOptions): string =>
  latexFiles(contents, options)['main.tex'] as string;

export const overleafFiles = (contents: SessionContents, options: WriteOptions): Record<string, string> =>
  latexFiles(contents, options, 'references.bib');
