// Tells a paper's own DOI from those that it cites, by where each is printed. One in the foot of three pages outweighs
// one on a line of its own, and one in a sentence or among the references has no weight.
import { findDoi } from '@/lib/sources/doi';
import { endsSentence } from '../text/scripts';
import { printedText, type Sheet } from './cells';
import { OTHER_WORK, type Statement } from './statements';

const ARXIV_STAMP =
  /^arXiv: ?(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?\/\d{7})v\d+ *(?:\[[\w.-]+\] *)?(\d\d? \w{3} \d{4})?$/;
const DOI_LINE =
  /^(digital object identifier|article doi|international edition|doi)?\W{0,3}(doi:? ?)?((https?:\/\/)?(dx\.)?doi\.org\/)?10\.\S+$/i;
const REFERENCES = /^(\d+\.? )?(references|bibliography|works cited|literature cited|notes)\b.{0,12}$/i;
/** It is cut short, is a template's, or names a journal, a book or a supplement. */
const NO_PAPER = /[-/]$|n{5}|x{4}|\/1122445\.1122456$|\(issn\)|\/-\/dc|^10\.13039\//;
const WEIGHTS = { citation: 4, margin: 3, imprint: 2, alone: 1, line: 0, declared: 5 };

/** The id and the day in the stamp that arXiv puts on a paper's first page. */
export function arxivStamp({ layout }: Sheet): { id: string; day?: string } | undefined {
  const [, id, day] = layout.lines.map(({ text }) => ARXIV_STAMP.exec(text)).find(Boolean) ?? [];
  return id ? { id, day } : undefined;
}

const doiIn = (text: string): string | undefined =>
  findDoi(
    text
      .replace(/\b10\. ?(\d{4,5}) ?\/ ?/, '10.$1/')
      .replace(/\|/g, ' ')
      .replace(/[‐‑–]/g, '-'),
  );

function standingAlone({ blocks, cells }: Sheet): string[] {
  const references = cells.find(({ text }) => REFERENCES.test(text))?.baseline ?? Infinity;
  return blocks.flatMap((block) =>
    block.flatMap((cell, index) => {
      const above = block[index - 1]?.text ?? '';
      const text = /[-/.]$/.test(cell.text)
        ? (/^.*?10\.\S+/.exec(printedText(block.slice(index, index + 2)))?.[0] ?? '')
        : cell.text;
      const isLabelled = /^doi:?$/i.test(above) || (/^(article )?doi\b/i.test(text) && /\d\.?$/.test(above));
      const isCited = !isLabelled && (endsSentence(above) || /(\s\p{Ll}+|,)$/u.test(above) || cell.role === 'footnote');
      const isOwn = DOI_LINE.test(text) && !isCited && !OTHER_WORK.test(above) && cell.baseline < references;
      return isOwn ? text : [];
    }),
  );
}

/** `declared` is the DOI in the file's properties, which counts here if any of `sheets` prints it. */
export function ownDoi(statements: Statement[], sheets: Sheet[], declared?: string): string | undefined {
  const isPrinted = sheets.some(({ cells }) =>
    cells
      .map(({ text }) => text)
      .join('')
      .replaceAll(' ', '')
      .toLowerCase()
      .includes(declared ?? '\0'),
  );
  const sightings = [
    ...statements.filter(({ text }) => !OTHER_WORK.test(text.split(/\b10\.\d{4}/, 1)[0]?.slice(-80) ?? '')),
    ...sheets.flatMap((sheet) =>
      standingAlone(sheet).map((text) => ({ place: 'alone' as const, page: sheet.layout.page, text })),
    ),
    ...(isPrinted ? [{ place: 'declared' as const, page: 0, text: declared ?? '' }] : []),
  ];
  const places = new Map<string, Map<string, number>>();
  for (const { place, page, text } of sightings) {
    const doi = doiIn(text);
    if (doi && WEIGHTS[place] > 0 && !NO_PAPER.test(doi))
      places.set(doi, (places.get(doi) ?? new Map()).set(`${place} ${page}`, WEIGHTS[place]));
  }
  const isCutShort = (doi: string): boolean =>
    !/\d$/.test(doi) && [...places.keys()].some((other) => other !== doi && other.startsWith(doi));
  const [best, next] = [...places]
    .filter(([doi]) => !isCutShort(doi))
    .map(([doi, weights]) => ({ doi, weight: [...weights.values()].reduce((sum, each) => sum + each) }))
    .sort((a, b) => b.weight - a.weight);
  // Two cannot both be its own, and a wrong DOI would file the quote under another work.
  return best?.weight === next?.weight ? undefined : best?.doi;
}
