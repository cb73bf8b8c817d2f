/** Far deeper than any formula that a person can read. */
const MAX_DEPTH = 100;

const ACCENTS: Record<string, string> = {
  '^': 'hat',
  ˆ: 'hat',
  '¯': 'bar',
  '‾': 'bar',
  '―': 'overline',
  '~': 'tilde',
  '˜': 'tilde',
  '˙': 'dot',
  '→': 'vec',
};

const group = (tex = ''): string => (Array.from(tex).length === 1 ? tex : `{${tex}}`);

const token = (element: Element): string =>
  element.textContent
    .trim()
    .replace(/[\u2061-\u2064]/g, '')
    .replace(/[{}%#&$_]/g, '\\$&')
    .replaceAll('−', '-');

/** These only group or style what is in them. */
const ROWS = /^(math|mrow|mstyle|mpadded|mtd|merror|mn|mo|ms|mspace|maligngroup|malignmark|none|mprescripts)$/;
const ENCLOSURES: Record<string, string> = {
  box: 'boxed',
  top: 'overline',
  bottom: 'underline',
  radical: 'sqrt',
  updiagonalstrike: 'cancel',
  downdiagonalstrike: 'bcancel',
};
const VARIANTS: Record<string, string> = {
  bold: 'mathbf',
  'bold-italic': 'boldsymbol',
  'double-struck': 'mathbb',
  script: 'mathcal',
  fraktur: 'mathfrak',
};

class Unreadable extends Error {}

/** Pairs of a subscript and a superscript, either of which may be empty. */
function scripts(parts: string[]): string[] {
  return Array.from({ length: Math.ceil(parts.length / 2) }, (_, pair) => {
    const [low, high] = parts.slice(pair * 2);
    return (low ? `_${group(low)}` : '') + (high ? `^${group(high)}` : '');
  });
}

function fenced(element: Element, parts: string[]): string {
  const sign = (name: string, usual: string): string => (element.getAttribute(name) ?? usual).replace(/\s/g, '');
  const escaped = (text = ''): string => text.replace(/[{}]/g, '\\$&');
  const separators = [...sign('separators', ',')];
  const inside = parts.map((part, index) => (index ? escaped(separators[index - 1] ?? separators.at(-1)) : '') + part);
  return escaped(sign('open', '(')) + inside.join('') + escaped(sign('close', ')'));
}

function convert(element: Element, depth: number): string {
  if (depth > MAX_DEPTH) throw new Unreadable();
  const { localName, children } = element;
  // Each of these shows one of its children.
  if (localName === 'semantics' || localName === 'maction') {
    const shown = children[Number(element.getAttribute('selection') ?? 1) - 1];
    return shown ? convert(shown, depth + 1) : '';
  }
  if (/^(mphantom|annotation(-xml)?)$/.test(localName)) return '';
  if (localName === 'mtext') return token(element) ? `\\text{${token(element)}}` : ' ';
  const parts = Array.from(children, (child) => convert(child, depth + 1));
  const [first = '', second = '', third] = parts;
  const base = element.firstElementChild?.childElementCount || !first ? group(first) : first;
  switch (localName) {
    case 'mi': {
      const variant = element.getAttribute('mathvariant') ?? '';
      if (Object.hasOwn(VARIANTS, variant)) return `\\${VARIANTS[variant]}{${token(element)}}`;
      return /^[a-z]{2,}$/i.test(token(element)) ? `\\mathrm{${token(element)}}` : token(element);
    }
    case 'msup':
      return `${base}^${group(second)}`;
    case 'msub':
    case 'munder':
      return `${base}_${group(second)}`;
    case 'msubsup':
    case 'munderover':
      return `${base}_${group(second)}^${group(third)}`;
    case 'mmultiscripts': {
      const divide = [...children].findIndex((child) => child.localName === 'mprescripts');
      const before = divide < 0 ? [] : scripts(parts.slice(divide + 1));
      const after = scripts(parts.slice(1, divide < 0 ? undefined : divide));
      return before.map((pair) => `{}${pair}`).join('') + base + after.join('{}');
    }
    case 'mover':
      return Object.hasOwn(ACCENTS, second) ? `\\${ACCENTS[second]}{${first}}` : `\\overset{${second}}{${first}}`;
    case 'mfrac':
      return /^0(\D|$)(?!\d)/.test(element.getAttribute('linethickness') ?? '')
        ? `{${first} \\atop ${second}}`
        : `\\frac{${first}}{${second}}`;
    case 'msqrt':
      return `\\sqrt{${parts.join('')}}`;
    case 'mroot':
      return `\\sqrt[${second}]{${first}}`;
    case 'mfenced':
      return fenced(element, parts);
    case 'menclose': {
      const notation = element.getAttribute('notation') ?? '';
      if (!Object.hasOwn(ENCLOSURES, notation)) throw new Unreadable();
      return `\\${ENCLOSURES[notation]}{${parts.join('')}}`;
    }
    case 'mtable':
      return `\\begin{matrix}${parts.join(' \\\\ ')}\\end{matrix}`;
    case 'mtr':
      return parts.join(' & ');
    case 'mlabeledtr':
      return `${parts.slice(1).join(' & ')} \\quad ${first}`;
    default:
      if (!ROWS.test(localName)) throw new Unreadable();
      return parts.length ? parts.join('') : token(element);
  }
}

/**
 * For MathML that does not carry its source, as MathJax 3 and many journals write it. Symbols stay Unicode. Nothing for
 * a formula with a layout that has no TeX here, since its symbols in a row would say something else.
 */
export function mathmlToTex(math: Element): string | undefined {
  try {
    return convert(math, 0);
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}
