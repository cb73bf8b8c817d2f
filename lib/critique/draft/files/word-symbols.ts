import { asOneTerm } from '@/lib/text/formula-row';
import { type Script, writeScript } from '@/lib/text/scripts';
import { childOf, settingOf, type XmlElement } from './word-package';

/** The font Symbol draws these in the places of the characters from 0x20 and from 0xA0 on. */
const SYMBOL_LOWER = ' !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼';
const SYMBOL_UPPER = '€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑';

/** Word stores a character of a symbol font as its place in that font, or as that plus 0xF000. */
export function inUnicode(text: string, font: string | undefined): string {
  if (font !== 'Symbol') return text.replace(/[\uf020-\uf0ff]/g, '');
  return text.replace(/[ -~\u00a1-\u00ff\uf020-\uf0ff]/g, (character) => {
    const place = character.charCodeAt(0) % 0x100;
    return (place < 0xa0 ? SYMBOL_LOWER[place - 0x20] : SYMBOL_UPPER[place - 0xa0]) ?? '';
  });
}

/** An equation's symbols in a row, as a quote from a PDF has them: `r² = 1/2`. */
export function equationText(element: XmlElement | undefined): string {
  if (!element || /^(del|moveFrom)$|Pr$/.test(element.name)) return '';
  const { name, children } = element;
  const part = (child: string): string => equationText(childOf(element, `m:${child}`));
  const small = (child: string, script: Script): string => writeScript(part(child), script, '');
  const sign = (setting: string, usual: string): string => settingOf(element, `${name}Pr`, `m:${setting}`) ?? usual;
  switch (name) {
    case 'm:t':
      return element.text;
    case 'm:sSub':
    case 'm:sSup':
    case 'm:sSubSup':
      return part('e') + small('sub', 'sub') + small('sup', 'super');
    case 'm:f':
      return `${asOneTerm(part('num'))}/${asOneTerm(part('den'))}`;
    case 'm:rad':
      return `${small('deg', 'super')}√${asOneTerm(part('e'))}`;
    case 'm:nary':
      return sign('chr', '∫') + small('sub', 'sub') + small('sup', 'super') + part('e');
    case 'm:acc':
      return part('e') + sign('chr', '\u0302');
    case 'm:func':
      return ` ${part('fName')} ${part('e')}`;
    case 'm:limLow':
      return part('e') + small('lim', 'sub');
    case 'm:d': {
      const parts = children.filter((child) => child.name === 'm:e').map(equationText);
      return sign('begChr', '(') + parts.join(sign('sepChr', '|')) + sign('endChr', ')');
    }
    default:
      return children.map(equationText).join('');
  }
}
