// Reads a formula from a page, which may hold any TeX at all. It accepts only one that is well formed and whose every
// command just prints, so LaTeX may be given it as it is. The result has its signs in a row, as they are read back from
// an equation in Word: `\frac{a+b}{2} \le x_i^2` is "(a+b)/2≤xᵢ²".

import { SIGN_OF_COMMAND } from './formula-symbols';
import { writeScript } from './scripts';

const ACCENTS = new Map(
  Object.entries({ hat: '\u0302', tilde: '\u0303', bar: '\u0305', dot: '\u0307', ddot: '\u0308', vec: '\u20d7' }),
);
const TYPEFACE = /^(math(rm|it|bf|sf|tt|bb|cal|frak)|boldsymbol|operatorname)$/;
const WORDS = /^text(rm|it|bf)?$/;
const FUNCTION = /^(log|ln|exp|sinh?|cosh?|tanh?|min|max|arg|det|dim|lim|sup|inf|Pr)$/;
const SPACE = /^([,;:! ]|q?quad|displaystyle|textstyle)$/;
const DELIMITER = /^([()[\]|.]|\\([{}|]|[lr](angle|floor|ceil)))$/;
/** LaTeX builds some signs of several parts, such as ≠, and stops where one of those is an argument without braces. */
const SINGLE_SIGN = /^[\p{L}′∘∗⋆∙⊤⊥∥†∞±∓×⊕⊗∂]$/u;
/** For any other character these fonts have another sign: `\mathbb{1}` prints ⊮. */
const ALPHABETS = new Map(Object.entries({ mathbb: /^[A-Z ]*$/, mathcal: /^[A-Z ]*$/, mathfrak: /^[a-zA-Z\d ]*$/ }));
const MAX_DEPTH = 20;

/** A fraction's bar and a root's roof hold their terms together, and in a row only brackets can. */
export const asOneTerm = (row: string): string => (/.[-+−±×⋅/=]/.test(row.trim()) ? `(${row})` : row);

class NotPlain extends Error {}

class RowReader {
  /** The next one is last. */
  private readonly tokens: string[];
  private depth = 0;
  /** The scripts of what was read last, if that is an accent. TeX drops braces around one, so `{\hat x^2}^3` has two. */
  private accentScripts?: string[];

  constructor(tex: string) {
    this.tokens = (tex.match(/\\[a-zA-Z]+|\\.|./gsu) ?? []).reverse();
  }

  private peek(): string | undefined {
    while (this.tokens.at(-1) === ' ') this.tokens.pop();
    return this.tokens.at(-1);
  }

  private take(wanted = /./): string {
    if (!wanted.test(this.peek() ?? '')) throw new NotPlain();
    return this.tokens.pop() as string;
  }

  /** Without braces, TeX takes one token, and a command would lose its own arguments. */
  private argument(): string {
    const next = this.peek() ?? '';
    if (!/^[{a-zA-Z\d+*-]$/.test(next) && !SINGLE_SIGN.test(SIGN_OF_COMMAND.get(next.slice(1)) ?? ''))
      throw new NotPlain();
    return this.atom();
  }

  private letters(typeface: string): string {
    const letters = this.argument();
    if (ALPHABETS.get(typeface)?.test(letters) === false) throw new NotPlain();
    return letters;
  }

  private words(): string {
    this.take(/^\{$/);
    const words = this.tokens.splice(Math.max(0, this.tokens.lastIndexOf('}'))).reverse();
    if (words.pop() !== '}' || !words.every((token) => /^[a-zA-Z\d .,:;()=+/-]$/.test(token))) throw new NotPlain();
    return words.join('');
  }

  private delimiter(): string {
    const token = this.take(DELIMITER);
    return token === '.' ? '' : token.length > 1 ? this.command(token.slice(1)) : token;
  }

  private command(name: string): string {
    const sign = SIGN_OF_COMMAND.get(name) ?? (name === '|' ? '‖' : /^[{}%#]$/.test(name) ? name : undefined);
    if (sign) return sign;
    if (SPACE.test(name)) return ' ';
    if (FUNCTION.test(name)) return ` ${name}`;
    if (TYPEFACE.test(name)) return this.letters(name);
    if (WORDS.test(name)) return this.words();
    if (ACCENTS.has(name)) return this.argument() + ACCENTS.get(name);
    if (/^[dt]?frac$/.test(name)) return `${asOneTerm(this.argument())}/${asOneTerm(this.argument())}`;
    if (name === 'sqrt') return `√${asOneTerm(this.argument())}`;
    if (name === 'left') return this.delimiter() + this.row('\\right') + this.delimiter();
    throw new NotPlain();
  }

  private atom(): string {
    const token = this.take(/^(\\.+|[a-zA-Z\d{()[\]|.,;:!?+*/=<>-])$/);
    if (token === '{') return this.row('}');
    const name = token.slice(1);
    const signs = name ? this.command(name) : token;
    if (!TYPEFACE.test(name)) this.accentScripts = ACCENTS.has(name) ? [] : undefined;
    return signs;
  }

  /** TeX stops at a second superscript or subscript. */
  private scripts(): string {
    const small: { _?: string; '^'?: string } = {};
    const { accentScripts } = this;
    const prime = this.peek() === "'" && this.take() ? '′' : '';
    const taken = [...(accentScripts ?? []), ...(prime && '^')];
    for (let next = this.peek(); next === '_' || next === '^'; next = this.peek()) {
      taken.push(this.take());
      small[next] = this.argument().trim();
    }
    if (new Set(taken).size < taken.length) throw new NotPlain();
    this.accentScripts = accentScripts && taken;
    return prime + writeScript(small._ ?? '', 'sub', '') + writeScript(small['^'] ?? '', 'super', '');
  }

  row(end?: string): string {
    if (++this.depth > MAX_DEPTH) throw new NotPlain();
    let [row, atoms] = ['', 0];
    this.accentScripts = undefined;
    for (let next = this.peek(); next !== end; next = this.peek(), atoms++) {
      row += (row === '' && /^[_^]$/.test(next ?? '') ? '' : this.atom()) + this.scripts();
      if (FUNCTION.test(next?.slice(1) ?? '')) row += ' ';
    }
    if (atoms !== 1) this.accentScripts = undefined;
    this.tokens.pop();
    this.depth--;
    return row;
  }
}

/** Nothing for a formula that has to stay text. */
export function formulaInRow(tex: string): string | undefined {
  try {
    return new RowReader(tex).row().trim() || undefined;
  } catch (error) {
    if (error instanceof NotPlain) return undefined;
    throw error;
  }
}
