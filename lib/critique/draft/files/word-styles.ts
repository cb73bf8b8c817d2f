import type { Script } from '@/lib/text/scripts';
import { childOf, settingOf, type XmlElement } from './word-package';

export interface ParagraphLook {
  role: 'prose' | 'heading' | 'quote' | 'perhapsQuote' | 'listed' | 'cell' | 'references';
  /** In twentieths of a point. */
  indent: number;
}

export interface RunLook {
  isHidden: boolean;
  script?: Script;
  font?: string;
}

/** A file names Word's own styles in English, whatever the language of its menus. The rest are for people's own. */
const ROLES: [ParagraphLook['role'], RegExp][] = [
  ['references', /^(endnote ?)?bibliography|^toc ?\d|^table ?of ?figures/],
  ['heading', /^heading ?\d|^(sub)?title$/],
  ['prose', /source|attribution|author|quelle|caption/],
  ['quote', /quot|block ?text|zitat|\bcita(t|at|to|zione|ção)?\b|sitat|cytat|lainaus|idézet|цитат|引用|引文|인용/u],
  // In French a citation is a quotation.
  ['perhapsQuote', /citation|extract|excerpt|epigraph/],
  ['listed', /^list/],
];
const MAX_ANCESTORS = 12;
const TWIPS: Record<string, number> = { pt: 20, pc: 240, in: 1440, cm: 567, mm: 56.7 };

const twipsOf = (measure = '0'): number => (Number.parseFloat(measure) || 0) * (TWIPS[measure.slice(-2)] ?? 1);

/** How a paragraph or a run looks, from its own properties and then from its style and what that is based on. */
export class WordStyles {
  private readonly styles: Map<string | undefined, XmlElement>;
  private readonly lineages = new Map<
    string | undefined,
    { name: string; paragraph?: XmlElement; run?: XmlElement }[]
  >();

  constructor(part: XmlElement | undefined) {
    const styles = part?.children.filter(({ name, attributes }) => name === 'style' && attributes.styleId) ?? [];
    this.styles = new Map(styles.map((style) => [style.attributes.styleId, style]));
  }

  private lineage(id: string | undefined): { name: string; paragraph?: XmlElement; run?: XmlElement }[] {
    const known = this.lineages.get(id);
    if (known) return known;
    const lineage = [];
    for (let next = id; next && lineage.length < MAX_ANCESTORS; ) {
      const style = this.styles.get(next);
      const name = (settingOf(style, 'name') ?? next).slice(0, 250).toLowerCase();
      lineage.push({ name, paragraph: childOf(style, 'pPr'), run: childOf(style, 'rPr') });
      next = settingOf(style, 'basedOn');
    }
    this.lineages.set(id, lineage);
    return lineage;
  }

  ofParagraph(paragraph: XmlElement): ParagraphLook {
    const lineage = this.lineage(settingOf(paragraph, 'pPr', 'pStyle'));
    const layers = [childOf(paragraph, 'pPr'), ...lineage.map((style) => style.paragraph)];
    const indents = layers.map((layer) => childOf(layer, 'ind')?.attributes ?? {});
    const measure = (...names: string[]): number =>
      twipsOf(indents.flatMap((indent) => names.flatMap((name) => indent[name] ?? []))[0]);
    const list = layers.map((layer) => settingOf(layer, 'numPr', 'numId')).find(Boolean) ?? '0';
    const [named] = lineage.flatMap(({ name }) => ROLES.find(([, pattern]) => pattern.test(name))?.[0] ?? []);
    const role = named ?? (list !== '0' || measure('hanging') > 0 ? 'listed' : 'prose');
    return { role, indent: measure('left', 'start') };
  }

  ofRun(run: XmlElement, paragraphStyle: string | undefined): RunLook {
    const styles = [...this.lineage(settingOf(run, 'rPr', 'rStyle')), ...this.lineage(paragraphStyle)];
    const layers = [childOf(run, 'rPr'), ...styles.map((style) => style.run)];
    const property = (name: string): Record<string, string> | undefined =>
      childOf(
        layers.find((layer) => childOf(layer, name)),
        name,
      )?.attributes;
    const [vanish, alignment] = [property('vanish'), property('vertAlign')?.val];
    return {
      isHidden: !!vanish && !/^(0|false|off)$/.test(vanish.val ?? ''),
      script: alignment === 'superscript' ? 'super' : alignment === 'subscript' ? 'sub' : undefined,
      font: property('rFonts')?.ascii,
    };
  }
}
