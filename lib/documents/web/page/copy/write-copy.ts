// Writes the chosen paragraphs of a snapshot as the one article of a file that needs nothing else and can do nothing.
import DOMPurify from 'dompurify';
import type { Snapshot } from '@/lib/protocol/snapshot';
import type { Branch, Leaf, Paragraph, SnapshotTree } from './snapshot-tree';
import { BLOCKS, GAP_CLASS, isBlockName, NOTE_ROLE, PHRASES, TABLE_PARTS, WRITTEN_PHRASES } from './vocabulary';

const MATHML_NAMESPACE = 'http://www.w3.org/1998/Math/MathML';
const MATHML =
  'math mi mn mo ms mtext mspace mrow mstyle mpadded menclose merror mfenced mfrac msqrt mroot msub msup msubsup munder mover munderover mmultiscripts mprescripts none mtable mtr mlabeledtr mtd'.split(
    ' ',
  );
const MATHML_ATTRIBUTES =
  'mathvariant displaystyle scriptlevel stretchy fence separator accent accentunder largeop movablelimits linethickness columnalign notation open close separators'.split(
    ' ',
  );
const ATTRIBUTES_OF: Record<string, string[]> = {
  a: ['href'],
  img: ['src', 'alt', 'width', 'height'],
  td: ['colspan', 'rowspan'],
  th: ['colspan', 'rowspan'],
  ol: ['start'],
};
const ADDRESS = /^(https?:\/\/|data:image\/(webp|png);base64,)/;
const NO_MARKUP_OF_PAGE = { ALLOW_DATA_ATTR: false, ALLOW_ARIA_ATTR: false };

const POLICY = "default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'";

const holds = (branch: Branch, test: (inner: Branch) => boolean): boolean =>
  branch.children.some((child) => 'tag' in child && (test(child) || holds(child, test)));

/** An old page is laid out with tables, whose cells hold whole articles. */
const isLayout = (table: Branch): boolean =>
  table.attributes?.role === 'presentation' ||
  holds(table, ({ as, first, end }) => /^(table|h[12])$/.test(as) || (as === 'td' && end - first > 12));

export class ArticleWriter {
  private readonly page = document.implementation.createHTMLDocument();
  readonly article = this.page.createElement('article');
  private chosen = new Set<Paragraph>();
  /** How many of the paragraphs before each are chosen. */
  private counts: number[] = [];
  private inOrder: Paragraph[] = [];
  private afterGaps = new Set<Paragraph>();

  constructor({ language, isRightToLeft }: Snapshot) {
    if (language) this.article.lang = language.slice(0, 35);
    this.article.dir = isRightToLeft ? 'rtl' : 'ltr';
  }

  addPage({ root, paragraphs }: SnapshotTree, article: Set<Paragraph>, added: Set<Paragraph>): void {
    this.chosen = new Set([...article, ...added]);
    this.inOrder = paragraphs.filter((paragraph) => this.chosen.has(paragraph));
    this.counts = [0];
    let [last, hasSkipped]: [Paragraph | undefined, boolean] = [undefined, false];
    for (const paragraph of paragraphs) {
      const isChosen = this.chosen.has(paragraph);
      this.counts.push((this.counts.at(-1) as number) + Number(isChosen));
      hasSkipped ||= paragraph.followsHole;
      if (isChosen && last && hasSkipped) this.afterGaps.add(paragraph);
      if (isChosen) [last, hasSkipped] = [paragraph, false];
      else hasSkipped ||= /\S/.test(paragraph.text);
    }
    if (this.article.hasChildNodes() && this.chosen.size > 0) this.article.append(this.gap());
    this.write(root, this.article, false);
  }

  addQuote(text: string): void {
    if (this.article.hasChildNodes()) this.article.append(this.gap());
    const quote = this.article.appendChild(this.page.createElement('blockquote'));
    for (const line of text.split(/\n+/)) quote.appendChild(this.page.createElement('p')).append(line);
  }

  private gap(): Element {
    return Object.assign(this.page.createElement('hr'), { className: GAP_CLASS });
  }

  private formula({ mathml = '', attributes = {} }: Branch): Element {
    const fragment = DOMPurify.sanitize(mathml, {
      ...NO_MARKUP_OF_PAGE,
      ALLOWED_TAGS: MATHML,
      ALLOWED_ATTR: MATHML_ATTRIBUTES,
      ADD_FORBID_CONTENTS: ['annotation', 'mphantom'],
      RETURN_DOM_FRAGMENT: true,
    });
    const math = fragment?.firstElementChild ?? this.page.createElementNS(MATHML_NAMESPACE, 'math');
    if (math.childElementCount === 0)
      math.appendChild(this.page.createElementNS(MATHML_NAMESPACE, 'mtext')).append(attributes.alttext ?? '');
    math.setAttribute('alttext', attributes.alttext ?? '');
    if (attributes.display === 'block') math.setAttribute('display', 'block');
    return math;
  }

  private element(name: string, { attributes = {}, isNote }: Branch): Element {
    const element = this.page.createElement(name);
    for (const attribute of ['lang', 'dir', ...(ATTRIBUTES_OF[name] ?? [])]) {
      const value = attributes[attribute];
      if (value && (attribute !== 'href' || /^https?:\/\//.test(value))) element.setAttribute(attribute, value);
    }
    if (isNote) element.setAttribute('role', NOTE_ROLE);
    return element;
  }

  private write(node: Branch | Leaf, into: Element, isInTable: boolean): void {
    const { paragraph } = node;
    if (paragraph && !this.chosen.has(paragraph)) return;
    if (paragraph && this.afterGaps.delete(paragraph)) into.append(this.gap());
    if ('text' in node) into.append(node.text);
    else if (node.as === 'math') into.append(this.formula(node));
    else if (paragraph) into.append(this.element(node.as, node));
    else this.writeBranch(node, into, isInTable);
  }

  private writeBranch(node: Branch, into: Element, isInTable: boolean): void {
    const count = (this.counts[node.end] as number) - (this.counts[node.first] as number);
    const isCell = isInTable && /^t[dh]$/.test(node.as);
    if (count === 0 && !isCell) return;
    const isBlock = isBlockName(node.as);
    const opening = isBlock && !isInTable && this.firstChosenIn(node);
    if (opening && this.afterGaps.delete(opening)) into.append(this.gap());

    const isTable = node.as === 'table' ? count > 1 && !isLayout(node) : isInTable;
    let name = TABLE_PARTS.has(node.as) && !isTable ? 'div' : node.as;
    // A parser would end these at the first block in them.
    const holdsBlocks = (name === 'p' || !isBlock) && holds(node, ({ as }) => isBlockName(as));
    if (holdsBlocks) name = isBlock ? 'div' : 'span';
    const element = this.element(name, node);
    for (const child of node.children) this.write(child, element, isTable && TABLE_PARTS.has(node.as) && !isCell);

    const isBare = !element.hasAttributes() && (name === 'span' || (name === 'div' && hasOnlyBlocks(element)));
    if (isBare) while (element.firstChild) into.append(element.firstChild);
    else into.append(element);
  }

  private firstChosenIn({ first }: Branch): Paragraph | undefined {
    return this.inOrder[this.counts[first] as number];
  }
}

function hasOnlyBlocks({ childNodes }: Element): boolean {
  return Array.from(childNodes).every((child) => child instanceof Element && isBlockName(child.localName));
}

/** The file names its page and its time, so that no two copies are one file. */
export function writeCopy(article: HTMLElement, about: { url: string; title: string; createdAt: string }): string {
  const page = document.implementation.createHTMLDocument(about.title);
  const metas: Record<string, string>[] = [
    { charset: 'utf-8' },
    { 'http-equiv': 'Content-Security-Policy', content: POLICY },
    { 'http-equiv': 'x-dns-prefetch-control', content: 'off' },
    { name: 'dcterms.source', content: about.url },
    { name: 'dcterms.created', content: about.createdAt },
  ];
  for (const attributes of metas.toReversed()) {
    const meta = page.createElement('meta');
    for (const [name, value] of Object.entries(attributes)) meta.setAttribute(name, value);
    page.head.prepend(meta);
  }
  const plain = ['lang', 'dir', 'role', 'class', 'alttext', 'display', ...MATHML_ATTRIBUTES];
  const own = Object.values(ATTRIBUTES_OF).flat();
  const body = DOMPurify.sanitize(article.outerHTML, {
    ...NO_MARKUP_OF_PAGE,
    ALLOWED_TAGS: ['article', ...BLOCKS, ...TABLE_PARTS, ...PHRASES, ...WRITTEN_PHRASES, ...MATHML],
    ALLOWED_ATTR: [...plain, ...own],
    ADD_URI_SAFE_ATTR: [...plain, ...own.filter((name) => !/^(href|src)$/.test(name))],
    ALLOWED_URI_REGEXP: ADDRESS,
  });
  return `<!doctype html><html>${page.head.outerHTML}<body>${body}</body></html>`;
}
