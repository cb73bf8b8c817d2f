// Divides LaTeX into commands, signs, words and groups in braces, each with its line, in one pass. Comments and verbatim
// text are dealt with here, since no other rule holds inside them. `\emph{a b} % c` gives the command `emph` and a
// group that holds the text "a b".
//
// unified-latex's parser took 6 seconds for 270 kB, and a draft is read again at each pause in typing.
import { Refusal } from './refusal';

/** A sign is one of `$ $$ [ ] ( ) < > ^ _ & ~ *` or a parameter such as `#1`. A literal is text with no ligatures. */
export type LatexNode =
  | { kind: 'command' | 'sign' | 'text' | 'literal' | 'paragraph'; text: string; line: number }
  | { kind: 'group'; text: ''; line: number; children: LatexNode[] };

/** TeX's own limit. */
export const MAX_NESTING = 255;
export const TOO_DEEP = `Its braces or commands are nested more than ${MAX_NESTING} deep. Look for one that never closes`;

const TOKEN = new RegExp(
  [
    /(?<comment>%.*\n?[ \t]*)/,
    /\\(?:verb\*?|lstinline(?:\[[^\]\n]{0,200}\])?)(?<fence>[^a-zA-Z\s{])(?<code>.{0,2000}?)\k<fence>/,
    /\\(?:url|path|nolinkurl|lstinline|mintinline\{\w{1,20}\})\{(?<address>[^{}\n]{0,2000})\}/,
    /(?<link>\\href\{[^{}\n]{0,2000}\})/,
    /\\begin ?\{(?<verbatim>[BL]?[Vv]erbatim\*?|lstlisting|minted|comment|filecontents\*?|alltt|tikzpicture|thebibliography)\}/,
    /\\(?<word>[a-zA-Z]+)[ \t]*|\\(?<symbol>[\s\S]?)/,
    /(?<newline>\n[ \t]*)/,
    /(?<sign>\$\$?|#\d|(?!<<|>>)[{}[\]()<>^_&~*])/,
    // Babel's shorthands take the sign after a double mark.
    /(?:"[<>~]?|<<|>>|[^"\\%\n$#{}[\]()<>^_&~*]+){1,1000}|#/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'y',
);

/** Where the `\fi` or `\else` of an `\iffalse` ends. Authors use that to switch text off. */
function endOfFalse(source: string, from: number): number {
  const conditions = /\\(?:if(?!f\b|thenelse)[a-zA-Z]*|fi|else)(?![a-zA-Z])|\\.|%.*/g;
  conditions.lastIndex = from;
  let depth = 0;
  for (let found = conditions.exec(source); found; found = conditions.exec(source)) {
    if (found[0].startsWith('\\if')) depth++;
    else if (found[0] === '\\fi' ? depth-- === 0 : found[0] === '\\else' && depth === 0) return conditions.lastIndex;
  }
  return -1;
}

export function parseLatex(source: string): LatexNode[] {
  const open: { line: number; children: LatexNode[] }[] = [{ line: 1, children: [] }];
  const neverClosed = new Set<string>();
  let [at, line, isAfterWord] = [0, 1, false];

  function add(kind: Exclude<LatexNode['kind'], 'group'>, text: string): void {
    open.at(-1)?.children.push({ kind, text, line });
  }

  /** What never closes hides nothing, and is not looked for twice. */
  function endOfHidden(name: string, from: number): number {
    if (neverClosed.has(name)) return from;
    const closing = `\\end{${name}}`;
    const found = name === 'iffalse' ? endOfFalse(source, from) : source.indexOf(closing, from);
    if (found < 0) neverClosed.add(name);
    return found < 0 ? from : found + (name === 'iffalse' ? 0 : closing.length);
  }

  while (at < source.length) {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(source);
    const written = token?.[0] ?? source.charAt(at);
    const { comment, code, address, link, verbatim, word, symbol, newline, sign } = token?.groups ?? {};
    let end = at + written.length;
    if (verbatim || word === 'iffalse') end = endOfHidden(verbatim ?? 'iffalse', end);
    else if (comment || newline || symbol === '\n') {
      if (source[end] === '\n') add('paragraph', '');
      else if (symbol || (newline && !isAfterWord)) add('text', ' ');
    } else if ((code ?? address) !== undefined) add('literal', code ?? address ?? '');
    else if ((word ?? symbol) !== undefined) add('command', word ?? symbol ?? '');
    else if (sign === '{') {
      if (open.push({ line, children: [] }) > MAX_NESTING) throw new Refusal(TOO_DEEP);
    } else if (sign === '}') {
      const group = open.length > 1 ? open.pop() : undefined;
      if (group) open.at(-1)?.children.push({ kind: 'group', text: '', ...group });
    } else if (!link) add(sign ? 'sign' : 'text', written);
    isAfterWord = !!word;
    for (; at < end; at++) if (source[at] === '\n') line++;
  }
  // A brace that never closes is passed over, as a pasted part of a chapter may have one.
  return open.flatMap(({ children }) => children);
}

/** No optional argument or formula in a line has more nodes. It keeps one that never closes from costing much. */
const LOOK_AHEAD = 400;

const isSpace = (node: LatexNode | undefined): boolean => node?.kind === 'text' && !node.text.trim();

/** The nodes that are still to be read, from which a command takes its arguments. */
export class LatexInput {
  /** The next one is last. */
  private readonly nodes: LatexNode[];

  constructor(nodes: LatexNode[]) {
    this.nodes = nodes.toReversed();
  }

  next(): LatexNode | undefined {
    return this.nodes.pop();
  }

  putBack(nodes: LatexNode[]): void {
    for (const node of nodes.toReversed()) this.nodes.push(node);
  }

  private spaces(): number {
    let count = 0;
    while (count < 4 && isSpace(this.nodes.at(-1 - count))) count++;
    return count;
  }

  /** The next node that is no space. */
  peek(): LatexNode | undefined {
    return this.nodes.at(-1 - this.spaces());
  }

  /** Takes the nodes up to the first that `isEnd` accepts, and drops that. Nothing is taken if the paragraph ends first. */
  until(isEnd: (node: LatexNode) => boolean, skipped = 0): LatexNode[] | undefined {
    for (let count = skipped; count < LOOK_AHEAD; count++) {
      const node = this.nodes.at(-1 - count);
      if (!node || node.kind === 'paragraph') break;
      if (isEnd(node))
        return this.nodes
          .splice(-1 - count)
          .reverse()
          .slice(skipped, -1);
    }
    return undefined;
  }

  star(): boolean {
    const node = this.nodes.at(-1);
    return node?.kind === 'sign' && node.text === '*' && !!this.next();
  }

  optional([opening, closing] = ['[', ']']): LatexNode[] | undefined {
    const node = this.peek();
    if (node?.kind !== 'sign' || node.text !== opening) return undefined;
    return this.until(({ kind, text }) => kind === 'sign' && text === closing, this.spaces() + 1);
  }

  /** Brackets after an unknown command are its options if braces follow them, and otherwise the author's words. */
  dropOptions(): void {
    const line = this.peek()?.line ?? 0;
    const options = this.optional();
    if (!options || this.nodes.at(-1)?.kind === 'group' || sourceOf(options).includes('=')) return;
    this.putBack([{ kind: 'literal', text: '[', line }, ...options, { kind: 'literal', text: ']', line }]);
  }

  /** After the dollar signs that open one. In `$a$$b$`, one formula ends and another begins. */
  formula(opening: string): LatexNode[] | undefined {
    let closing: LatexNode | undefined;
    const formula = this.until((node) => {
      closing = node;
      return node.kind === 'sign' && node.text.startsWith('$');
    });
    if (formula && closing && closing.text > opening) this.nodes.push({ kind: 'sign', text: '$', line: closing.line });
    return formula;
  }

  /** A group's nodes, or else one command or character. */
  argument(): LatexNode[] {
    this.nodes.length -= this.spaces();
    const node = this.nodes.at(-1)?.kind === 'paragraph' ? undefined : this.next();
    if (node?.kind !== 'text') return node?.kind === 'group' ? node.children : node ? [node] : [];
    const text = node.text.trimStart();
    const [first = ''] = text;
    if (text.length > first.length) this.nodes.push({ ...node, text: text.slice(first.length) });
    return [{ ...node, text: first }];
  }
}

/** As it was written, but for comments and the spaces after commands. */
export function sourceOf(nodes: LatexNode[]): string {
  return nodes
    .map((node, index) => {
      if (node.kind === 'group') return `{${sourceOf(node.children)}}`;
      if (node.kind !== 'command') return node.text;
      const next = nodes[index + 1];
      return `\\${node.text}${next?.kind === 'text' && /^[a-z]{2}/i.test(node.text.slice(-1) + next.text) ? ' ' : ''}`;
    })
    .join('');
}
