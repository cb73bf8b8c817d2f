// Reads LaTeX for its words, quotations, citations and notes. A command that it does not know is dropped and the text
// in its braces kept, which is right for all that only change the type. With no such text it may stand for words, so in
// a quotation its name stays. ``Naps \emph{help}''~\citep[3]{oak} becomes “Naps help” [@oak, p. 3].
import { counted } from '@/lib/text/excerpt';
import { LatexInput, type LatexNode, MAX_NESTING, parseLatex, sourceOf, TOO_DEEP } from '@/lib/text/latex-nodes';
import { formulaText, isAccent, ligaturesOf, symbolOf, withAccent } from '@/lib/text/latex-symbols';
import { Refusal } from '@/lib/text/refusal';
import type { Draft } from '../draft';
import { DraftWriter, type KeyedWork, type ParagraphKind } from './draft-writer';
import { LatexMacros } from './latex-macros';

/** By how many of their arguments are no words of the draft. */
const SILENT_ARGUMENTS = [
  '',
  `label ref eqref pageref autoref cref Cref vref nameref index glossary nocite includegraphics includepdf vspace hspace
   color textcolor colorbox foreignlanguage selectlanguage bibliography bibliographystyle addbibresource usepackage
   documentclass pagestyle thispagestyle pagenumbering todo deleted DIFdel phantom hyperlink hypertarget parbox
   raisebox scalebox rotatebox cline cmidrule setstretch linespread markright chaptermark lstinputlisting lstset
   hypersetup graphicspath captionsetup includeonly stepcounter enlargethispage citestyle setcitestyle`,
  `setlength addtolength setcounter addtocounter rule resizebox multicolumn multirow fontsize markboth let nomenclature
   addtocontents newtheorem newglossaryentry inputminted`,
  'addcontentsline definecolor newacronym NewDocumentCommand',
];
const SILENT = new Map(
  SILENT_ARGUMENTS.flatMap((names, count) => names.split(/\s+/).map((name): [string, number] => [name, count])),
);

/** These print no word, though they have no text in braces. */
const WORDLESS =
  /^(?:\W|bf|it|em|rm|sf|sc|sl|tt|tiny|small|large|huge|centering|ragged\w+|relax|protect|null|sloppy|fussy|leavevmode|ignorespaces|[bes]group|(?:begin|end)group|[hv]fil+|[mh]box|emph|text(?:it|bf|rm|sc)|\w*(?:size|series|shape|family|font|spacing|space|skip|break|indent|page|strut|notemark|quad))$/i;

/** Those of LaTeX, natbib, biblatex and apacite. */
const CITE =
  /^(?:(?:paren|text|auto|smart|super|foot|full|footfull|short|online|inline|new|[pfsta]?vol|ftvol|[pf]?note)?cites?|footcitetexts?|cite(?:[tp]|al[tp]|(?:full)?author|year(?:par|np)?|title|date|num|a|n|np|asnoun|online)|shortcite(?:a|np))$/;
const NAMES_AUTHOR =
  /^(?:textcites?|tvolcites?|newcite|(?:short)?cite(?:t|alt|(?:full)?author|title|a|n|asnoun|online))$/;
/** Those of csquotes: the first group says that a language comes first, and the second that a key does. */
const QUOTE = /^(?:(foreign|hyphen|hybrid)|(?=text|block|display))(?:text|block|display)?(c)?quote$/;
const HEADING = /^(?:part|chapter|(?:sub){0,2}section|(?:sub)?paragraph|add(?:chap|sec)|title)$/;
const INCLUDE = /^(?:input|include|subfile|(?:sub)?import)$/;

const QUOTE_ENVIRONMENT = /quot(?:e|ation|ing)|zitat|^cita(?:cao|tion|zione)?$/i;
const MATH_ENVIRONMENT = /^(?:equation|(?:fl)?align(?:at)?|gather|multline|eqnarray|(?:display)?math)\*?$/;
const ENVIRONMENT_ARGUMENTS = /^(?:tabular|longtable|minipage|wrapfigure|subfigure|multicols|spacing|adjustwidth|list)/;
/** These change the type or the language, and may stand in the middle of a quotation. */
const INLINE_ENVIRONMENT = /^(?:em|small|footnotesize|itshape|otherlanguage\*?|CJK\*?)$/;

/** An environment that is open, and the citation that ends it. */
interface Environment {
  name: string;
  kind: ParagraphKind;
  cite?(): void;
}

class LatexReader {
  private readonly writer = new DraftWriter();
  private readonly macros = new LatexMacros();
  private readonly environments: Environment[] = [];
  private readonly included: string[] = [];
  private readonly commands: Record<string, string> = {};
  private readonly withLigatures: (text: string) => string;
  private depth = 0;
  private hasEnded = false;

  constructor(private readonly source: string) {
    this.withLigatures = ligaturesOf(source);
  }

  private get kind(): ParagraphKind {
    return this.environments.at(-1)?.kind ?? 'prose';
  }

  private wordsOf(nodes: LatexNode[] = []): string {
    return this.writer.wordsOf(() => this.write(nodes));
  }

  /** One optional argument is the note after, and two are the notes before and after. */
  private takeWorks(input: LatexInput, hasVolume = false): KeyedWork[] {
    const early = input.optional(['<', '>']) ?? (hasVolume ? input.optional() : undefined);
    if (hasVolume) input.argument();
    const [first, second] = [input.optional(), input.optional()];
    const list = input.peek()?.kind === 'group' ? sourceOf(input.argument()).replaceAll('\\', '') : '';
    const keys = list.split(',').flatMap((key) => key.trim() || []);
    return keys.map((key, index) => ({
      key,
      before: index === 0 ? this.wordsOf(second ? first : early) : '',
      after: index === keys.length - 1 ? this.wordsOf(second ?? first) : '',
    }));
  }

  private cite(command: string, input: LatexInput): void {
    const name = command.toLowerCase();
    const isSeveral = name.endsWith('s');
    const [first, second] = isSeveral ? [input.optional(['(', ')']), input.optional(['(', ')'])] : [];
    const works: KeyedWork[] = [];
    for (let isMore = true; isMore; ) {
      const taken = this.takeWorks(input, name.includes('vol'));
      for (const work of taken) works.push({ ...work, omitsAuthor: /year|date/.test(name) });
      const next = input.peek();
      isMore = isSeveral && taken.length > 0 && (next?.kind === 'group' || next?.text === '[');
    }
    const write = (): void => {
      if (second) this.writer.text(`${this.wordsOf(first)} `);
      const placed = this.writer.citation(works, NAMES_AUTHOR.test(name));
      // These take other arguments than a page and a key, or print no page.
      if (placed && !/vol|author|title/.test(name)) this.commands[placed] = command;
      if (first) this.writer.text(` ${this.wordsOf(second ?? first)}`);
    };
    if (/^(foot|f(t?vol|note))/.test(name)) this.writer.note(write);
    else write();
  }

  /** Takes what one of csquotes' commands or environments has before its words, and gives what writes its citation. */
  private takeQuoteOptions(name: string, input: LatexInput): () => void {
    const [, language, hasKey] = QUOTE.exec(name) ?? [];
    if (language) input.argument();
    const works = hasKey ? this.takeWorks(input) : [];
    const remark = hasKey
      ? undefined
      : input.optional()?.flatMap((node) => (node.kind === 'group' ? node.children : node));
    input.optional();
    return () => {
      if (works.length > 0 || remark?.length) this.writer.text(' ');
      this.writer.citation(works);
      if (!remark?.length) return;
      const isCitation = remark.some(({ kind, text }) => kind === 'command' && CITE.test(text.toLowerCase()));
      this.writer.text(isCitation ? '' : '(');
      this.write(remark);
      this.writer.text(isCitation ? '' : ')');
    };
  }

  /** Takes all up to `\end{name}`. Where that is missing, nothing is taken. */
  private takeBody(name: string, input: LatexInput): LatexNode[] | undefined {
    let previous: LatexNode | undefined;
    const body = input.until((node) => {
      const isEnd = previous?.text === 'end' && node.kind === 'group' && sourceOf(node.children) === name;
      previous = node;
      return isEnd;
    });
    return body?.slice(0, -1);
  }

  private begin(name: string, input: LatexInput): void {
    const { writer } = this;
    const formula = MATH_ENVIRONMENT.test(name) && this.takeBody(name, input);
    if (formula) {
      writer.text(` ${formulaText(formula)} `);
      return;
    }
    const isQuote = QUOTE_ENVIRONMENT.test(name);
    const cite = QUOTE.test(name) ? this.takeQuoteOptions(name, input) : undefined;
    // A quotation may well open with a letter in brackets.
    if (!isQuote || name === 'quoting') input.optional();
    const hasArguments = ENVIRONMENT_ARGUMENTS.test(name) || /^(otherlanguage|CJK)/.test(name);
    for (let count = 0; hasArguments && count < 2 && input.peek()?.kind === 'group'; count++) input.argument();
    if (isQuote && writer.isInline) {
      const body = this.takeBody(name, input);
      writer.text(' ');
      if (body) writer.quoted(() => this.write(body));
      cite?.();
      return;
    }
    const outer = this.kind;
    const kind = isQuote ? 'quote' : name === 'verse' && outer === 'prose' ? 'indented' : outer;
    if (this.environments.push({ name, kind, cite }) > MAX_NESTING) throw new Refusal(TOO_DEEP);
    if (!INLINE_ENVIRONMENT.test(name)) writer.paragraph(kind, outer === 'quote');
  }

  private end(name: string): void {
    if (name === 'document') this.hasEnded = true;
    const index = this.environments.findLastIndex((environment) => environment.name === name);
    if (index < 0) return;
    this.environments.splice(index)[0]?.cite?.();
    if (!INLINE_ENVIRONMENT.test(name)) this.writer.paragraph(this.kind, true);
  }

  private block(kind: ParagraphKind, nodes: LatexNode[]): void {
    this.writer.paragraph(kind);
    const { length } = this.environments;
    this.environments.push({ name: '', kind });
    this.write(nodes);
    this.environments.splice(length);
    this.writer.paragraph(this.kind);
  }

  /** The commands that quote, cite or make a note keep their meaning, however the author has restyled them. */
  private writeScholarly(name: string, input: LatexInput): boolean {
    const { writer } = this;
    if (CITE.test(name.toLowerCase())) {
      input.star();
      this.cite(name, input);
    } else if (name === 'enquote' || QUOTE.test(name)) {
      input.star();
      const cite = this.takeQuoteOptions(name, input);
      if (name.includes('block')) writer.text(' ');
      writer.quoted(() => this.write(input.argument()));
      cite();
    } else if (/^(foot|end|side)note(text)?$|^thanks$/.test(name)) {
      input.optional();
      const words = input.argument();
      writer.note(() => this.write(words));
    } else return false;
    return true;
  }

  private writeCommand({ text: name, line }: LatexNode, input: LatexInput): void {
    const { writer, macros } = this;
    if (this.writeScholarly(name, input) || macros.define(name, input) || macros.expand(name, line, input)) return;
    if (name === 'begin' || name === 'end') {
      const environment = sourceOf(input.argument()).trim();
      const isOwn = !QUOTE_ENVIRONMENT.test(environment) && macros.expand(`${name} ${environment}`, line, input);
      if (!isOwn) name === 'begin' ? this.begin(environment, input) : this.end(environment);
    } else if (name === '(' || name === '[') {
      const formula = input.until(({ kind, text }) => kind === 'command' && text === (name === '(' ? ')' : ']'));
      if (formula) writer.text(name === '(' ? formulaText(formula) : ` ${formulaText(formula)} `);
    } else if (name === 'ensuremath') writer.text(formulaText(input.argument()));
    else if (name === 'say') writer.quoted(() => this.write(input.argument()));
    else if (name === 'epigraph') {
      this.block('quote', input.argument());
      this.block('prose', [{ kind: 'text', text: '--- ', line }, ...input.argument()]);
    } else if (HEADING.test(name) || name === 'caption') {
      input.star();
      input.optional();
      this.block(name === 'caption' ? 'prose' : 'heading', input.argument());
    } else if (name === 'par' || name === 'item') {
      writer.paragraph(this.kind, true);
      if (name === 'item') writer.text(`${this.wordsOf(input.optional())} `);
    } else if (INCLUDE.test(name)) {
      const folder = name.endsWith('import') ? sourceOf(input.argument()) : '';
      if (input.peek()?.kind === 'group') this.included.push(folder + sourceOf(input.argument()));
    } else this.writeInline(name, input);
  }

  private writeInline(name: string, input: LatexInput): void {
    const { writer } = this;
    const silent = SILENT.get(name);
    if (silent) {
      input.star();
      for (let count = 0; count < silent; count++) {
        input.optional();
        input.argument();
      }
    } else if (name === '\\') {
      input.star();
      // What follows may be a length, or a quotation's word in brackets.
      const option = input.optional();
      writer.text(option && !/^[-\d.\\]/.test(sourceOf(option)) ? ` [${this.wordsOf(option)}]` : ' ');
    } else if (name === 'textsuperscript' || name === 'textsubscript') {
      writer.script(this.wordsOf(input.argument()), name === 'textsubscript' ? 'sub' : 'super');
    } else if (name === 'textelp' || name === 'textins') {
      input.star();
      const added = this.wordsOf(input.argument());
      writer.text([name === 'textelp' && '[…]', added && `[${added}]`].filter(Boolean).join(' '));
    } else if (name === 'replaced' || name === 'texorpdfstring') {
      input.optional();
      this.write(input.argument());
      input.argument();
    } else if (name === 'SI' || name === 'qty') {
      writer.text(`${this.wordsOf(input.argument())} ${this.wordsOf(input.argument())}`);
    } else if (name === 'xspace') writer.text(/^[\p{L}\p{N}(]/u.test(input.peek()?.text ?? '') ? ' ' : '');
    else if (isAccent(name)) writer.text(withAccent(name, this.wordsOf(input.argument())));
    else {
      const symbol = symbolOf(name);
      // TeX drops the space in "a \ldots b", which would part no words either way.
      if (symbol !== undefined) writer.text(symbol === '…' && /^\p{L}/u.test(input.peek()?.text ?? '') ? '… ' : symbol);
      else this.writeUnknown(name, input);
    }
  }

  private writeUnknown(name: string, input: LatexInput): void {
    input.dropOptions();
    const next = input.peek();
    const hasText = next?.kind === 'group' && next.children.length > 0;
    if (hasText || WORDLESS.test(name) || !this.writer.mayBeInQuotation) return;
    this.writer.text(`\\${name}${/^\p{L}/u.test(next?.text ?? '') ? ' ' : ''}`);
  }

  private write(nodes: LatexNode[]): void {
    if (++this.depth > MAX_NESTING) throw new Refusal(TOO_DEEP);
    const { writer } = this;
    const input = new LatexInput(nodes);
    for (let node = input.next(); node && !this.hasEnded; node = input.next()) {
      const { kind, text } = node;
      writer.line = node.line;
      if (node.kind === 'group') this.write(node.children);
      else if (kind === 'command') this.writeCommand(node, input);
      else if (kind === 'paragraph') writer.paragraph(this.kind, true);
      else if (kind !== 'sign') writer.text(kind === 'text' ? this.withLigatures(text) : text);
      else if (text.startsWith('$')) {
        const formula = input.formula(text);
        writer.text(formula ? formulaText(formula) : text);
      } else writer.text(text === '~' || text === '&' ? ' ' : text);
    }
    this.depth--;
  }

  read(): Draft {
    const nodes = parseLatex(this.source);
    const start = nodes.findIndex((node, index) => {
      const next = nodes[index + 1];
      return node.text === 'begin' && next?.kind === 'group' && sourceOf(next.children) === 'document';
    });
    // Of a preamble, only the definitions count.
    const preamble = new LatexInput(nodes.slice(0, Math.max(0, start)));
    for (let node = preamble.next(); node; node = preamble.next()) {
      if (node.kind === 'command') this.macros.define(node.text, preamble);
    }
    this.write(nodes.slice(Math.max(0, start)));
    const { markdown, lines } = this.writer.finish();
    const { included } = this;
    if (included.length > 0 && !/["“„«‘]|^>|(?<!\\)@/m.test(markdown)) {
      const files = `${counted(included.length, 'other file')} (${included.slice(0, 3).join(', ').slice(0, 200)}${included.length > 3 ? ', …' : ''})`;
      throw new Refusal(`It quotes and cites nothing itself, and only brings in ${files}. Check those one by one`);
    }
    return { format: 'latex', markdown, lines, commands: this.commands, ...(included.length > 0 && { included }) };
  }
}

export const readLatex = (source: string): Draft => new LatexReader(source).read();
