// Chooses the paragraphs of a snapshot that make its article. Defuddle is shown the page with a number on each element,
// and only the numbers that it leaves are used, never its words: it drops phrases from sentences, and rewrites notes and
// formulas. Of `<nav n=1>Home</nav><p n=2>Seen <time n=3>in May</time> by all</p>` it may leave 2 alone, and the
// article is then "Seen in May by all".
import Defuddle from 'defuddle';
import { lettersOf } from '@/lib/text/letters';
import { type Branch, branchAround, type Paragraph, type SnapshotTree } from './snapshot-tree';

/** Defuddle takes seconds over more elements than this, and cannot be interrupted. */
const MAX_ELEMENTS = 10_000;
const LEAST_SHARE = 0.4;
/** In characters. */
const LEAST_ARTICLE = 150;
const LEAST_PROSE = 100;
const LEAST_SUMMARY = 60;
const MOST_LABELS = 6;
/** Of the article's text. */
const MOST_FURNITURE = 0.2;

const NAVIGATION = /^(nav|navigation|banner|contentinfo)$/;
/** What sites call the boxes that Defuddle leaves in. */
const FURNITURE =
  /teaser|crumb|buy-?box|sharedaddy|author[-_]*(box|card|bio)|(^|[\s_-])(ad|ads|advert|advertisement|credits?)($|[\s_-])/i;

/** The document is inert, and no picture in it has its address, so nothing is requested. */
function documentOf({ root }: SnapshotTree, title: string): Document {
  const page = document.implementation.createHTMLDocument(title);
  function build({ tag, as, attributes = {}, number, children }: Branch, made?: Element): Element {
    const element = made ?? page.createElement(/^[a-z][a-z\d-]*$/.test(tag) ? tag : 'div');
    for (const [name, value] of Object.entries(attributes))
      element.setAttribute(name, name === 'src' ? `about:picture-${number}` : value);
    element.setAttribute('data-n', String(number));
    if (as === 'math') element.append(attributes.alttext ?? '');
    for (const child of children) element.append('text' in child ? child.text : build(child));
    return element;
  }
  const [body] = root.children;
  build(body && 'tag' in body && body.tag === 'body' ? body : root, page.body);
  return page;
}

function numbersLeft(tree: SnapshotTree, url: string, title: string): Set<number> {
  const options = { url, useAsync: false, standardize: false, removeHiddenElements: false, removeSmallImages: false };
  const { content } = new Defuddle(documentOf(tree, title), { ...options, includeReplies: false }).parse();
  const left = new DOMParser().parseFromString(content, 'text/html').querySelectorAll('[data-n]');
  return new Set(Array.from(left, (element) => Number(element.getAttribute('data-n'))));
}

/** For a page that is too long for Defuddle: the innermost element that says it is the article, and has most of the page. */
function numbersInMain({ branches, paragraphs }: SnapshotTree): Set<number> {
  const main = branches.findLast(
    ({ tag, attributes, first, end }) =>
      (tag === 'main' || tag === 'article' || attributes?.role === 'main') && end - first > paragraphs.length / 2,
  );
  const numbers = new Set(main ? [main.number] : []);
  for (const { number, parent } of branches) if (parent && numbers.has(parent.number)) numbers.add(number);
  return numbers;
}

function shareOf({ pieces }: Paragraph, test: (branch: Branch) => boolean): number {
  let [all, passed] = [0, 0];
  for (const { text, branch } of pieces) {
    const weight = branch.as === 'img' ? 1 : text.trim().length;
    all += weight;
    if (test(branch)) passed += weight;
  }
  return passed / all;
}

const lengthOf = (paragraphs: Paragraph[]): number => paragraphs.reduce((sum, { text }) => sum + text.trim().length, 0);
const linkAround = (branch: Branch): Branch | undefined => branchAround(branch, ({ tag }) => tag === 'a');
const isProse = (paragraph: Paragraph, least = LEAST_PROSE): boolean =>
  paragraph.text.trim().length >= least && shareOf(paragraph, (branch) => !!linkAround(branch)) < 0.3;
const isNavigating = ({ tag, attributes }: Branch): boolean =>
  NAVIGATION.test(tag) || NAVIGATION.test(attributes?.role ?? '');

/** From 1 to 6, and 7 for what is no heading. */
const rankOf = ({ block }: Paragraph): number =>
  Number(branchAround(block, ({ tag }) => /^h\d$/.test(tag))?.tag[1] ?? 7);

function headlineOf({ paragraphs }: SnapshotTree, start: number, title: string): Paragraph | undefined {
  const headings = paragraphs.slice(0, start).filter((paragraph) => rankOf(paragraph) <= 3);
  const titleLetters = lettersOf(title).toLowerCase();
  const isTitle = ({ text }: Paragraph): boolean => {
    const letters = lettersOf(text).toLowerCase();
    return letters.length > 8 && titleLetters.includes(letters);
  };
  const main = headings.filter((heading) => rankOf(heading) === 1);
  return main.findLast(isTitle) ?? headings.findLast(isTitle) ?? main.at(-1);
}

/** A line that is little but a link to another page of the site. */
function isTeaser(paragraph: Paragraph, page: URL | null): boolean {
  const leadsOn = (branch: Branch): boolean => {
    const target = URL.parse(linkAround(branch)?.attributes?.href ?? '');
    return !!target && target.host === page?.host && target.pathname + target.search !== page.pathname + page.search;
  };
  return /\S \S+ \S/.test(paragraph.text) && shareOf(paragraph, leadsOn) > 0.75;
}

const listAround = ({ block }: Paragraph): Branch | undefined => branchAround(block, ({ as }) => /^[uod]l$/.test(as));
const isLabel = ({ text }: Paragraph): boolean => text.trim().length < LEAST_SUMMARY && !/[.?。]$/.test(text.trim());

/** With the labels that introduce them. A list that has other items too keeps all, and so does a page of links. */
function teasersAmong({ paragraphs }: SnapshotTree, article: Paragraph[], url: string): Set<Paragraph> {
  const page = URL.parse(url);
  const worded = paragraphs.filter(({ text }) => /\S/.test(text));
  const [own, linked] = [new Set(article), new Set(worded.filter((paragraph) => isTeaser(paragraph, page)))];
  if (lengthOf(article.filter((each) => linked.has(each))) > lengthOf(article) / 2) return new Set();
  const ownLists = new Set(worded.flatMap((each) => (own.has(each) && !linked.has(each) && listAround(each)) || []));
  const isTeasing = (each?: Paragraph): boolean =>
    !!each && linked.has(each) && !ownLists.has(listAround(each) as Branch);
  const mayIntroduce = (each: Paragraph): boolean =>
    isLabel(each) && !listAround(each) && !/^t[dh]$/.test(each.block.as);
  return new Set(
    worded.filter((each, place) => isTeasing(each) || (isTeasing(worded[place + 1]) && mayIntroduce(each))),
  );
}

/** What Defuddle left, with the prose that it took from among that, and without what sites put around and into it. */
function refine(tree: SnapshotTree, left: Paragraph[], url: string, title: string): Paragraph[] {
  const prose = left.filter((paragraph) => isProse(paragraph));
  const [start, end] = [(prose[0] ?? left[0])?.index ?? 0, prose.at(-1)?.index ?? 0];
  const headline = headlineOf(tree, start, title);
  const top = headline?.index ?? -1;
  const isHeader = lengthOf(left.filter(({ index }) => index < top)) < lengthOf(left) * MOST_FURNITURE;
  const [kept, holders] = [new Set(left), new Set(prose.map(({ block }) => block.parent))];
  // A summary or an abstract often stands outside the article's own element.
  const wanted = tree.paragraphs.filter((paragraph) => {
    const { index, block } = paragraph;
    if (kept.has(paragraph)) return !isHeader || index > top;
    if (index < start) return !!headline && index > top && isProse(paragraph, LEAST_SUMMARY);
    return index < end && block.tag === 'p' && holders.has(block.parent) && isProse(paragraph);
  });

  // A name may also be that of a box around the whole article, or of its summary.
  const [before, isWanted] = [[0], new Set(wanted)];
  for (const each of tree.paragraphs)
    before.push((before.at(-1) as number) + (isWanted.has(each) ? lengthOf([each]) : 0));
  const isFurniture = (branch: Branch): boolean =>
    (before[branch.end] as number) - (before[branch.first] as number) < (before.at(-1) as number) * MOST_FURNITURE &&
    (isNavigating(branch) || FURNITURE.test(`${branch.attributes?.class} ${branch.attributes?.id}`));
  const teasers = teasersAmong(tree, wanted, url);
  const own = wanted.filter((each) => isProse(each) || !(teasers.has(each) || branchAround(each.block, isFurniture)));
  return [...(headline ? [headline] : []), ...withoutLooseEnd(own)];
}

/** After the last sentence may come a list or a table. Headings and labels there belong to what was left out. */
function withoutLooseEnd(article: Paragraph[]): Paragraph[] {
  const isLeftOver = (paragraph: Paragraph): boolean =>
    rankOf(paragraph) < 7 ||
    (paragraph.block.as === 'div' &&
      isLabel(paragraph) &&
      !paragraph.pieces.some(({ branch }) => /math|img/.test(branch.as)));
  const labels = article.slice(article.findLastIndex((paragraph) => !isLeftOver(paragraph)) + 1);
  const isLoose = lengthOf(labels) < lengthOf(article) * MOST_FURNITURE && labels.length <= MOST_LABELS;
  return isLoose ? article.slice(0, article.length - labels.length) : article;
}

/** A row with a cell left out would put the others under the wrong headings. */
function withWholeRows({ paragraphs }: SnapshotTree, chosen: Set<Paragraph>): Set<Paragraph> {
  const rows = new Set([...chosen].flatMap(({ block }) => (/^t[dh]$/.test(block.as) && block.parent) || []));
  for (const { first, end, children } of rows)
    if (end - first <= children.length) for (const cell of paragraphs.slice(first, end)) chosen.add(cell);
  return chosen;
}

/** Where no article is found, it is all the page but its navigation. */
export function findArticle(
  tree: SnapshotTree,
  url: string,
  title: string,
): { paragraphs: Set<Paragraph>; isWholePage: boolean } {
  const left = tree.branches.length > MAX_ELEMENTS ? numbersInMain(tree) : numbersLeft(tree, url, title);
  const article = tree.paragraphs.filter((each) => shareOf(each, ({ number }) => left.has(number)) >= LEAST_SHARE);
  if (lengthOf(article) >= LEAST_ARTICLE)
    return { paragraphs: withWholeRows(tree, new Set(refine(tree, article, url, title))), isWholePage: false };
  const paragraphs = new Set(tree.paragraphs.filter(({ block }) => !branchAround(block, isNavigating)));
  return { paragraphs, isWholePage: lengthOf([...paragraphs]) > lengthOf(article) };
}
