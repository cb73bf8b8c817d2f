// A snapshot as a tree, and as the paragraphs that its text falls into. A copy has a paragraph whole or not at all, so
// that no sentence can lose a word. `<div>Naps <a>help</a><p>Mood</p>too</div>` has three: "Naps help", "Mood" and "too".
import type { SnapshotElement, SnapshotToken } from '@/lib/protocol/snapshot';
import { isBlockName } from './vocabulary';

export interface Branch extends SnapshotElement {
  /** Its place among the tree's `branches`. */
  number: number;
  parent?: Branch;
  children: (Branch | Leaf)[];
  /** The paragraphs in it are those from `first` up to `end`. */
  first: number;
  end: number;
  /** Of a picture, a formula or a line break. */
  paragraph?: Paragraph;
}

export interface Leaf {
  text: string;
  paragraph: Paragraph;
}

export interface Paragraph {
  index: number;
  /** The innermost block around it. */
  block: Branch;
  /** Its texts, formulas and pictures, each with the element that holds or is it. */
  pieces: { text: string; branch: Branch; isNote: boolean }[];
  /** Without notes and markers. */
  text: string;
  followsHole: boolean;
}

export interface SnapshotTree {
  root: Branch;
  branches: Branch[];
  paragraphs: Paragraph[];
}

export function treeOf(tokens: SnapshotToken[]): SnapshotTree {
  const root: Branch = { tag: 'div', as: 'div', number: 0, children: [], first: 0, end: 0 };
  const [branches, paragraphs]: [Branch[], Paragraph[]] = [[root], []];
  const blocks = [root];
  let [open, notes] = [root, 0];
  let current: Paragraph | undefined;
  let followsHole = false;

  function write(text: string, branch: Branch): Paragraph {
    if (!current) {
      current = { index: paragraphs.length, block: blocks.at(-1) as Branch, pieces: [], text: '', followsHole };
      followsHole = false;
      paragraphs.push(current);
    }
    current.pieces.push({ text, branch, isNote: notes > 0 });
    if (notes === 0) current.text += text;
    return current;
  }

  for (const token of tokens) {
    if (typeof token === 'string') {
      if (current || /\S/.test(token) || blocks.at(-1)?.as === 'pre')
        open.children.push({ text: token, paragraph: write(token, open) });
    } else if (token) {
      const isBlock = isBlockName(token.as);
      if (isBlock) current = undefined;
      followsHole ||= !!token.isHole;
      const first = current?.index ?? paragraphs.length;
      const branch: Branch = { ...token, number: branches.length, parent: open, children: [], first, end: first };
      branches.push(branch);
      open.children.push(branch);
      open = branch;
      if (isBlock) blocks.push(branch);
      if (token.isNote) notes++;
      if (token.as === 'math') branch.paragraph = write(token.attributes?.alttext ?? '', branch);
      else if (token.as === 'img') branch.paragraph = write('', branch);
      else if (token.as === 'br' && current) branch.paragraph = write(' ', open.parent as Branch);
    } else if (open.parent) {
      open.end = paragraphs.length;
      if (open.isNote) notes--;
      if (open === blocks.at(-1)) {
        blocks.pop();
        current = undefined;
      }
      open = open.parent;
    }
  }
  root.end = paragraphs.length;
  return { root, branches, paragraphs };
}

/** The element itself, or the nearest around it, that passes a test. */
export function branchAround(from: Branch | undefined, test: (branch: Branch) => boolean): Branch | undefined {
  let branch = from;
  while (branch && !test(branch)) branch = branch.parent;
  return branch;
}
