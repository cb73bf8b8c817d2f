// Reads a work's title, authors, date and DOI from how its first page is set. The title is a large block in the upper
// part, and the authors are the lines of names under it. "doi:10.1000/naps" in the footer is the work's own DOI, and
// the same under "References" is another's.
import type { Csl } from '@/lib/model/source';
import { parseByline } from '@/lib/sources/byline';
import { parseDate } from '@/lib/sources/dates';
import { findDoi } from '@/lib/sources/doi';
import { chain } from './drawing/chain';
import type { PdfText } from './pdf-text';
import { isRaised, isSameSize, type Line, toLine } from './text/lines';
import type { PageLayout } from './text/page-layout';
import { isSameBlock, isUnder } from './text/reading-order';
import { endsSentence, plainLetters } from './text/scripts';

const ARXIV_STAMP =
  /^arXiv: ?(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?\/\d{7})v\d+ *(?:\[[\w.-]+\] *)?(\d\d? \w{3} \d{4})?$/;
const DOI_LINE = /^(digital object identifier|article doi|doi)?\W{0,3}(https?:\/\/(dx\.)?doi\.org\/)?10\.\S+$/i;
const IMPRINT = /©|\bcopyright\b|\bIS[BS]N\b|\b(to )?cite this\b|^citation:|\bto link to this\b|\breference format\b/i;
const OTHER_WORK =
  /\b(errat|corrigend|correction to|comment on|reply to|original article|see also|data|code|supplement|adapted|reprinted)/i;
const REFERENCES = /^(\d+\.? )?(references|bibliography|works cited|literature cited|notes)\b.{0,12}$/i;
const PERSON =
  /^(\p{Lu}[\p{L}'’.-]*|van|von|de[lnr]?|d[aiu]|l[ae])( (\p{Lu}[\p{L}'’.-]*|van|von|de[lnr]?|d[aiu]|l[ae])){1,3}$/u;
const SUBTITLE = /\b(trial|study|review|report|analysis|survey|approach|paper|perspective|thesis)$/i;
const COPYRIGHT = /(?:©|\bcopyright\b(?! (?:act|law|directive|treaty)))\D{0,20}(?:\d{4} ?[-–] ?)?((?:19|20)\d\d)\b/i;

function titleLines({ lines, bodySize, top, bottom }: PageLayout): Line[] {
  const upper = lines.filter(
    ({ role, baseline, text }) => role === 'body' && baseline < top + (bottom - top) * 0.6 && /\p{L}{2}/u.test(text),
  );
  const blocks = chain(upper, (next, last) => isSameSize(next, last) && isUnder(next, last))
    .filter((block) => (block[0] as Line).size > bodySize * 1.15 && block.length <= 5)
    .filter(
      (block) => !/^((\d|[IVX])+\.? )?(abstract|introduction|contents)$|^chapter \w+$/i.test((block[0] as Line).text),
    )
    .sort((a, b) => (b[0] as Line).size - (a[0] as Line).size);
  // A journal's name may be larger than the title, but is seldom as long.
  return (
    blocks.slice(0, 2).find((block) => /(\S+ ){3}|\p{Lo}{6}/u.test(block.map(({ text }) => text).join(' '))) ??
    blocks[0] ??
    []
  );
}

/** The lines under the title, for as long as they hold nothing but people's names. */
function authorsUnder(lines: Line[], title: Line[]): Csl['author'] {
  const authors: NonNullable<Csl['author']> = [];
  const under = title.length > 0 ? lines.slice(lines.indexOf(title.at(-1) as Line) + 1) : [];
  for (const line of under) {
    const cells = chain(line.runs, (next, last) => !isRaised(last, line) && next.left - last.right < line.size * 0.9);
    const names = cells
      .map((runs) => runs.filter((run) => !isRaised(run, line)))
      .flatMap((runs) =>
        runs.length > 0 ? plainLetters(toLine(line.page, runs).text).split(/[,;·]|\band\b|&|^by /i) : [],
      )
      .map((name) => name.replace(/[*∗†‡\d]/g, '').trim())
      .filter(Boolean);
    const people = names.every((name) => PERSON.test(name) && !SUBTITLE.test(name))
      ? parseByline(names.join('; '))
      : [];
    if (!isSameSize(line, under[0] as Line) || people.length === 0 || people.some(({ literal }) => literal)) break;
    authors.push(...people);
  }
  return authors.length > 0 ? authors : undefined;
}

/** A paper cites many DOIs. Its own stands in a margin, in the imprint, or on a line that belongs to no sentence. */
function ownDoi({ lines, leading, top, bottom }: PageLayout): string | undefined {
  const references = lines.findIndex(({ text }) => REFERENCES.test(text));
  const blocks = chain(lines, (next, last) => isSameBlock(next, last, leading));
  const own = blocks.flatMap((block) =>
    block.flatMap((line, index) => {
      const doi = findDoi(line.text);
      const nearby = block.slice(Math.max(0, index - 3), index + 1).map(({ text }) => text);
      if (!doi || /[-/]$/.test(doi) || OTHER_WORK.test(nearby.slice(-2).join(' '))) return [];
      const isAtRim =
        block.length === 1 && Math.min(line.baseline - top, bottom - line.baseline) < (bottom - top) * 0.08;
      if (line.role === 'artifact' || (isAtRim && line.role !== 'footnote')) return [doi];
      if (references >= 0 && lines.indexOf(line) > references) return [];
      const above = block[index - 1]?.text;
      const standsAlone =
        DOI_LINE.test(line.text) &&
        line.role !== 'footnote' &&
        (!above || !(endsSentence(above) || /(\s\p{Ll}+|,)$/u.test(above)));
      return standsAlone || nearby.some((text) => IMPRINT.test(text)) ? [doi] : [];
    }),
  );
  // Two different ones cannot both be its own, and a wrong DOI would file the quote under another work.
  return new Set(own).size === 1 ? own[0] : undefined;
}

/** What the first page says about the work. */
export async function readFrontPage(pdf: PdfText): Promise<Partial<Csl>> {
  const layout = await pdf.layout(1);
  const title = titleLines(layout);
  const texts = layout.lines.map(({ text }) => text);
  const [, arxivId, stamped] = texts.map((text) => ARXIV_STAMP.exec(text)).find(Boolean) ?? [];
  const copyright = COPYRIGHT.exec(texts.join('\n'))?.[1];
  return {
    title: (await pdf.compose(title)).text.replace(/\s+/g, ' ') || undefined,
    author: authorsUnder(layout.lines, title),
    issued: parseDate(stamped ?? copyright ?? ''),
    DOI: arxivId ? `10.48550/arxiv.${arxivId}` : ownDoi(layout),
  };
}
