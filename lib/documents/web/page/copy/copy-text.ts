// The words of a page's copy, as quotes from it or from its page have them. A copy has no styles, so its markup says all:
// `<h2>Dose</h2><p>10<sup>6</sup> cells<sup role="doc-noteref">3</sup></p>` is "Dose\n\n10⁶ cells", in one place with
// the heading "Dose".
import { APART, type WholeText } from '@/lib/model/whole-text';
import { writeScript } from '@/lib/text/scripts';
import { cleanCharacters } from '../quote/clean-characters';
import { writeFormula } from '../quote/formula';
import { TextWriter } from '../quote/text-writer';
import { GAP_CLASS, isBlockName, NOTE_ROLE } from './vocabulary';

const MAX_HEADING_LENGTH = 200;
/** A longer note stands in the margin with its own words, and is no mere marker. */
const LONGEST_MARKER = 60;
const ON_ITS_OWN_LINE = /^(li|dt|dd|tr|thead|tbody|tfoot|caption)$/;
/** Stands in the text where a heading begins, until the text is clean and offsets hold. No parsed document has one. */
const PLACE = '\0';

interface Reading {
  writer: TextWriter;
  isStruck: boolean;
  isInPre: boolean;
  inList: boolean;
  headings: string[];
  notes: Element[];
}

function read(node: Node, outer: Reading): void {
  const { writer, isStruck } = outer;
  if (node instanceof Text) {
    const data = node.data.replaceAll(PLACE, '');
    if (outer.isInPre) writer.write(data.replaceAll(APART, '\n'), isStruck);
    else writer.flow(data, isStruck);
  }
  if (!(node instanceof Element)) return;
  const name = node.localName;
  const inner = {
    ...outer,
    isStruck: isStruck || name === 's',
    isInPre: outer.isInPre || name === 'pre',
    inList: outer.inList || name === 'li',
  };
  const readInside = (changes?: Partial<Reading>): void => {
    const reading = { ...inner, ...changes };
    for (let child = node.firstChild; child; child = child.nextSibling) read(child, reading);
  };

  if (node.getAttribute('role') === NOTE_ROLE) {
    if (node.textContent.length > LONGEST_MARKER) outer.notes.push(node);
  } else if (name === 'math') writer.write(writeFormula(node), isStruck);
  else if (name === 'br') writer.breakLine();
  else if (name === 'hr' && node.className === GAP_CLASS) writer.write(APART, false);
  else if (name === 'sup' || name === 'sub') {
    const script = new TextWriter();
    readInside({ writer: script, isStruck: false, headings: [] });
    const text = script.text.replaceAll(PLACE, '');
    const written = writeScript(text.trimEnd(), name === 'sup' ? 'super' : 'sub', writer.tail);
    writer.flow(script.opening + written + (/\s$/.test(text) ? ' ' : '') + script.gapBefore(''), isStruck);
  } else if (name === 'q') {
    writer.write('“', isStruck);
    readInside();
    writer.write('”', isStruck);
  } else if (name === 'td' || name === 'th') {
    writer.startCell(!node.previousElementSibling);
    readInside();
    writer.endCell();
  } else if (isBlockName(name)) {
    const gap = outer.inList || ON_ITS_OWN_LINE.test(name) ? 1 : 2;
    writer.separate(gap);
    const heading = /^h\d$/.test(name) && wordsOf(node).replace(/\s+/g, ' ').trim();
    if (heading) {
      outer.headings.push(heading.slice(0, MAX_HEADING_LENGTH).toWellFormed());
      writer.write(PLACE, false);
    }
    readInside();
    if (name === 'tr') writer.endRow();
    writer.separate(gap);
  } else if (!/^(script|style|template)$/.test(name)) readInside();
}

function wordsOf(element: Element, headings?: string[], notes: Element[] = []): string {
  const writer = new TextWriter();
  const reading = { writer, isStruck: false, isInPre: false, inList: false, headings: headings ?? [], notes };
  for (let child = element.firstChild; child; child = child.nextSibling) read(child, reading);
  return cleanCharacters(headings ? writer.text : writer.text.replaceAll(PLACE, ''));
}

export function textOfArticle(article: Element): WholeText {
  const [headings, notes]: [string[], Element[]] = [[], []];
  const running = wordsOf(article, headings, notes);
  const whole: WholeText = { text: '', places: [] };
  const beginPlace = (heading?: string): unknown =>
    whole.places.push({ start: whole.text.length, locator: { kind: 'web' }, ...(heading && { heading }) });
  for (const stretch of running.split(APART).flatMap((each) => each.trim() || [])) {
    if (whole.text) whole.text += APART;
    for (const [index, section] of stretch.split(PLACE).entries()) {
      // A heading lasts over a gap.
      if (index > 0) beginPlace(headings.shift());
      else if (section && whole.places.length === 0) beginPlace();
      whole.text += section.trimStart();
    }
  }
  for (const note of notes.flatMap((each) => wordsOf(each).trim() || [])) {
    if (whole.text) whole.text += APART;
    beginPlace();
    whole.text += note;
  }
  return whole;
}

export function textOfCopy(html: string): WholeText {
  return textOfArticle(new DOMParser().parseFromString(html, 'text/html').body);
}
