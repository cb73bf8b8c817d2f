// Finds what is printed in a page's margins and is no part of its text. A line near the top or bottom that white space
// sets off is a candidate, and the pages around it decide: "Journal of Sleep 212" is a header where the next page has
// "Journal of Sleep 213" at the same height.
import { chain } from '../drawing/chain';
import { isSameSize, type Line } from './lines';
import type { PageLayout } from './page-layout';
import { isProse, isSameBlock, isUnder } from './reading-order';
import { endsSentence, startsLowerCase } from './scripts';
import { isDisplayFormula } from './type-area';

/** The share of a page's height, at either end, in which a running header or footer can stand. */
const MARGIN = 0.17;
/** Within this share, what stands clear of all the paragraphs nearby is a header, even if no other page has it. */
const HEAD = 0.11;
/** Running text hardly ever comes this close to the edge. */
const RIM = 0.065;

export const PAGE_NUMBER =
  /^(page |p\. ?)?[-–—[( ]*(?<number>\p{Nd}{1,5}|(?=[ivxlc])c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3}))[-–—\]) ]*((of|\/) ?\d+)?$/iu;

/** The numbers down a manuscript's margin: evenly counted, and beside prose, which a table's are not. */
export function findLineNumbers(fragments: Line[]): Line[] {
  const numbers = fragments.filter((line) => /^\d{1,5}$/.test(line.text));
  const prose = fragments.filter((line) => line.text.length > 20);
  if (numbers.length < 5 || !isProse(prose)) return [];
  const margins = [
    numbers.filter((number) => prose.filter((line) => line.left < number.right).length <= 2),
    numbers.filter((number) => prose.filter((line) => line.right > number.left).length <= 2),
  ];
  return margins.flatMap((margin) => {
    const downwards = margin.toSorted((a, b) => a.baseline - b.baseline);
    const counted = chain(downwards, (next, last) => {
      const step = Number(next.text) - Number(last.text);
      return step === 1 || step === 5;
    });
    const isEveryLine = (count: Line[]): boolean =>
      Number(count.at(-1)?.text) - Number(count[0]?.text) >= prose.length * 0.6;
    return counted.filter((count) => count.length >= 5 && isEveryLine(count)).flat();
  });
}

interface Candidate {
  line: Line;
  /** From the page's top: 0 to 1. */
  depth: number;
  isOutermost: boolean;
}

/** The outer lines at each end of a page, if white space sets them off from the rest. */
export function candidatesOf({ lines, angle, top, bottom, leading }: PageLayout): Candidate[] {
  const upright = lines.filter((line) => line.angle === angle && line.role !== 'line-number');
  const downwards = upright.toSorted((a, b) => a.baseline - b.baseline);
  const bands = chain(
    downwards,
    (next, last) => next.baseline - last.baseline < Math.max(leading * 1.3, last.size * 1.5),
  );
  const depthOf = (line: Line): number => (line.baseline - top) / (bottom - top);
  return bands.flatMap((band, index) => {
    const isOutside = band.every((line) => depthOf(line) < MARGIN) || band.every((line) => depthOf(line) > 1 - MARGIN);
    const isOutermost = index === 0 || index === bands.length - 1;
    if (isOutside && band.length <= 6) return band.map((line) => ({ line, depth: depthOf(line), isOutermost }));
    // A page's number can stand as close to the text as one more line would. Only its neighbours' bear it out.
    const line = downwards.at(-1) as Line;
    const isLoneNumber = band.includes(line) && depthOf(line) > 1 - MARGIN && /^\d{1,4}$/.test(line.text);
    return isLoneNumber ? { line, depth: depthOf(line), isOutermost: false } : [];
  });
}

function repeats(a: Candidate, b: Candidate): boolean {
  if (Math.abs(a.depth - b.depth) > 0.012) return false;
  const turned = b.line.page - a.line.page;
  const [ours, theirs] = [a, b].map(({ line }) => (line.text.match(/\d+/g) ?? []).map(Number)) as [number[], number[]];
  const words = ({ line }: Candidate): string => line.text.replace(/[\d\s]/g, '');
  if (words(a) === words(b))
    return ours.every((number, index) => [number, number + turned].includes(theirs[index] as number));
  // Left and right pages differ, and so do chapters, but the page number at one end keeps count.
  const ends = ({ line }: Candidate): number[] => (line.text.match(/^\d+(?=\s)|(?<=\s)\d+$/g) ?? []).map(Number);
  return a.isOutermost && b.isOutermost && ends(a).some((number) => ends(b).includes(number + turned));
}

/** The baselines between which paragraphs stand. Too few pages tell nothing of that. */
function reachOfText(pages: PageLayout[]): [number, number] {
  const inParagraphs = pages.map((page) =>
    chain(page.lines, (next, last) => isSameBlock(next, last, page.leading))
      .filter((block) => block.filter((line) => line.isParagraph).length >= 2)
      .flatMap((block) => block.map(({ baseline }) => baseline)),
  );
  if (inParagraphs.filter((baselines) => baselines.length >= 10).length < 2) return [-Infinity, Infinity];
  return [Math.min(...inParagraphs.flat()), Math.max(...inParagraphs.flat())];
}

/** The running headers and footers of a page, judged with the pages around it. */
export function findHeadersAndFooters(layout: PageLayout, neighbours: PageLayout[]): Line[] {
  const others = neighbours.flatMap(candidatesOf);
  const [highest, lowest] = reachOfText([layout, ...neighbours]);
  const isHeaderOrFooter = (candidate: Candidate): boolean => {
    const { line, depth, isOutermost } = candidate;
    if (isOutermost && PAGE_NUMBER.test(line.text)) return true;
    if (line.runs.every(({ tagged }) => tagged === 'artifact') && !line.isParagraph) return true;
    const isOutside =
      (depth < HEAD && line.baseline < highest - layout.leading) ||
      (depth > 1 - HEAD && line.baseline > lowest + layout.leading);
    if (line.size > layout.bodySize * 1.25)
      return others.some(
        (other) =>
          Math.abs(other.depth - depth) < 0.005 &&
          (isOutside ? isSameSize(other.line, line) : depth < RIM && other.line.text === line.text),
      );
    // The notes of two pages can be alike ("12 Ibid.", "13 Ibid."), but their numbers are raised.
    if (line.role === 'footnote') return others.some((other) => other.line.text === line.text);
    if (others.some((other) => repeats(candidate, other))) return true;
    const heads = layout.lines.some(
      (other) => other.isParagraph && isUnder(other, line) && other.baseline - line.baseline < layout.leading * 1.8,
    );
    if (isOutside && isOutermost && !heads && !line.isParagraph && !isDisplayFormula(line)) return true;
    if (
      neighbours.length === 0 ||
      !isOutermost ||
      endsSentence(line.text) ||
      startsLowerCase(line.text) ||
      line.text.endsWith('-')
    )
      return false;
    if (line.size < layout.bodySize * 0.93) return depth > 1 - RIM || (depth < MARGIN && line.role === 'body');
    const distances = layout.lines.map((other) => Math.abs(other.baseline - line.baseline) / line.size);
    return distances.every((ems) => ems < 0.5 || ems > 2.2) && (depth < RIM || depth > 1 - RIM);
  };
  return candidatesOf(layout)
    .filter(isHeaderOrFooter)
    .map(({ line }) => line);
}
