// Follows an author's own commands, as far as they only stand for text. After `\newcommand{\q}[1]{``#1''}`, `\q{naps}`
// is read as ``naps''. A definition that computes is left alone, and its command is read like any unknown one.

import { type LatexInput, type LatexNode, MAX_NESTING, sourceOf, TOO_DEEP } from '@/lib/text/latex-nodes';
import { Refusal } from '@/lib/text/refusal';

interface Macro {
  parameters: number;
  /** Of the first parameter, which is then optional. */
  fallback?: LatexNode[];
  body: LatexNode[];
}

const DEFINES_COMMAND = /^((re)?new|provide)(command|robustcmd)$|^DeclareRobustCommand$/;
const COMPUTES = /\\(if|csname|expandafter|[egx]?def|let|futurelet|(re)?newcommand|[a-zA-Z]*@)/;
/** What all of a draft's commands may stand for together, counting each node and each character. */
const MAX_EXPANDED = 5_000_000;

export class LatexMacros {
  private readonly macros = new Map<string, Macro>();
  private expanded = 0;

  private keep(name: string, macro: Macro): void {
    const source = sourceOf(macro.body);
    const callsItself = source.match(/\\[a-zA-Z]+/g)?.includes(`\\${name}`);
    if (COMPUTES.test(source) || callsItself) this.macros.delete(name);
    else this.macros.set(name, macro);
  }

  /** Takes a definition from the input, if that is what the command opens. */
  define(command: string, input: LatexInput): boolean {
    const isEnvironment = /^(re)?newenvironment$/.test(command);
    if (isEnvironment || DEFINES_COMMAND.test(command)) {
      input.star();
      const name = sourceOf(input.argument()).replace('\\', '').trim();
      const parameters = Math.min(9, Number(sourceOf(input.optional() ?? [])) || 0);
      const macro = { parameters, fallback: input.optional(), body: input.argument() };
      this.keep(isEnvironment ? `begin ${name}` : name, macro);
      if (isEnvironment) this.keep(`end ${name}`, { parameters: 0, body: input.argument() });
      return true;
    }
    if (!/^[egx]?def$/.test(command)) return false;
    const name = input.next()?.text ?? '';
    let [pattern, node] = ['', input.next()];
    for (; node && node.kind !== 'group' && node.kind !== 'paragraph'; node = input.next()) pattern += node.text.trim();
    if (node?.kind === 'group' && /^(#\d){0,9}$/.test(pattern)) {
      this.keep(name, { parameters: pattern.length / 2, body: node.children });
    }
    return true;
  }

  /** Puts what the command stands for back in the input, if the author has defined it. */
  expand(name: string, line: number, input: LatexInput): boolean {
    const macro = this.macros.get(name);
    if (!macro) return false;
    const spend = (nodes: LatexNode[], depth: number): void => {
      if (depth > MAX_NESTING) throw new Refusal(TOO_DEEP);
      for (const node of nodes) {
        this.expanded += 1 + node.text.length;
        if (this.expanded > MAX_EXPANDED) {
          throw new Refusal(
            `Its own commands, such as \\${name} on line ${line}, stand for text without end. Mend them`,
          );
        }
        if (node.kind === 'group') spend(node.children, depth + 1);
      }
    };
    const filled = (nodes: LatexNode[], values: LatexNode[][], depth: number): LatexNode[] =>
      nodes.flatMap((node) => {
        const value = node.kind === 'sign' && node.text[0] === '#' && values[Number(node.text[1]) - 1];
        spend(value || [node.kind === 'group' ? { ...node, children: [] } : node], depth);
        if (value) return value;
        return node.kind === 'group'
          ? { ...node, line, children: filled(node.children, values, depth + 1) }
          : { ...node, line };
      });
    const values = Array.from({ length: macro.parameters }, (_, index) =>
      index === 0 && macro.fallback ? (input.optional() ?? filled(macro.fallback, [], 0)) : input.argument(),
    );
    input.putBack(filled(macro.body, values, 0));
    return true;
  }
}
