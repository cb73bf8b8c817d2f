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

/** For MathML that does not carry its source, as MathJax 3 and many journals write it. Symbols stay Unicode. */
export function mathmlToTex(element: Element, depth = 0): string {
  if (depth > MAX_DEPTH) return token(element);
  const parts = Array.from(element.children, (child) => mathmlToTex(child, depth + 1));
  const [first = '', second = '', third] = parts;
  const base = element.firstElementChild?.childElementCount ? group(first) : first;
  switch (element.localName) {
    case 'mi':
      return /^[a-z]{2,}$/i.test(token(element)) ? `\\mathrm{${token(element)}}` : token(element);
    case 'mtext':
      return token(element) ? `\\text{${token(element)}}` : ' ';
    case 'msup':
      return `${base}^${group(second)}`;
    case 'msub':
    case 'munder':
      return `${base}_${group(second)}`;
    case 'msubsup':
    case 'munderover':
      return `${base}_${group(second)}^${group(third)}`;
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
      return `${element.getAttribute('open') ?? '('}${parts.join(',')}${element.getAttribute('close') ?? ')'}`;
    case 'mtable':
      return `\\begin{matrix}${parts.join(' \\\\ ')}\\end{matrix}`;
    case 'mtr':
      return parts.join(' & ');
    case 'semantics':
      return first;
    case 'mphantom':
      return '';
    default:
      return parts.length ? parts.join('') : token(element);
  }
}
