// Corrects the text that pdf.js gives by the glyphs that the page draws. Each item of text is matched to the stretch of
// glyphs that spells it, and a glyph that identify.ts found to be mislisted is replaced: "20.5" becomes "−0.5" where
// its first glyph is listed as "2" and drawn as a minus.
import type { TextContent, TextItem } from 'pdfjs-dist/types/src/display/api';
import type { DrawnGlyph, Glyph } from '../drawing/drawing';
import { loadDictionary } from '../text/dictionary';
import type { PlacedItem } from '../text/runs';
import { identifyGlyphs, isSuspect, LIGATURES, UNREADABLE } from './identify';
import { charactersNamed } from './names';
import type { Specimens } from './specimens';

/** pdf.js leaves a glyph out of the text if it is listed as one of these, whatever it draws. */
const UNWRITTEN = /^(\s+|\p{Cf}+)$/u;
/** Characters that may be drawn between two items and be in neither: those off the page, or right to left. */
const MOST_SKIPPED = 3000;

/** fi and fl differ by a dot, so the words that a ligature stands in have the last say. */
async function settleLigatures(mislisted: Map<Glyph, string>, items: TextItem[]): Promise<void> {
  for (const [glyph, found] of mislisted) {
    const { claim, name } = glyph;
    const isAlone = [...mislisted.keys()].every((other) => other.claim !== claim || other.name === name);
    if (!/^\p{Co}$/u.test(claim) || !isAlone || charactersNamed(name) || ![...LIGATURES, UNREADABLE].includes(found))
      continue;
    const text = items.map(({ str, hasEOL }) => (hasEOL ? `${str} ` : str)).join('');
    const words = text.split(/[^\p{L}\p{Co}]+/u).filter((word) => word.length > 3 && word.includes(claim));
    if (words.length === 0) continue;
    const lookUp = await loadDictionary();
    const made = (letters: string): number =>
      words.filter((word) => lookUp(word.replaceAll(claim, letters).toLowerCase())).length;
    const [best = found, next = found] = LIGATURES.toSorted((a, b) => made(b) - made(a));
    if (made(best) > Math.max(made(next), words.length / 2)) mislisted.set(glyph, best);
  }
}

async function findMislisted(
  items: TextItem[],
  drawn: DrawnGlyph[],
  specimens: () => Promise<Specimens>,
): Promise<Map<Glyph, string>> {
  const wordy = new Set(
    items.filter(({ str }) => /(?=[a-z]{0,2}[aeiou])[a-z]{3}/i.test(str)).map(({ fontName }) => fontName),
  );
  const mislisted = new Map<Glyph, string>();
  for (const [font, glyphs] of Map.groupBy(new Set(drawn.map(({ glyph }) => glyph)), (glyph) => glyph.font)) {
    if (!isSuspect(glyphs, wordy.has(font))) continue;
    for (const [glyph, characters] of identifyGlyphs(glyphs, wordy.has(font), await specimens()))
      mislisted.set(glyph, characters);
  }
  await settleLigatures(mislisted, items);
  return mislisted;
}

/** One character of the page's text that is no space, with what it becomes. */
interface Slot {
  font: string;
  claim: string;
  text: string;
  clip: number[];
  ends: DrawnGlyph['ends'];
  size: number;
  /** Which of its glyph's characters it is, of how many. */
  part: [number, number];
  /** A lost glyph that stood before it has taken the place of the space that pdf.js saw there. */
  closesUp?: boolean;
}

function slotsOf(drawn: DrawnGlyph[], mislisted: Map<Glyph, string>): Slot[] {
  const slots: Slot[] = [];
  let [lost, closesUp] = ['', false];
  for (const [index, { glyph, isJoined, ...placed }] of drawn.entries()) {
    const shown = mislisted.get(glyph);
    const last = slots.at(-1);
    if (!UNWRITTEN.test(glyph.claim)) {
      const claims = glyph.claim.replace(/\s/g, '').split('');
      for (const [place, claim] of claims.entries()) {
        const own = shown === undefined ? claim : place === 0 ? shown : '';
        slots.push({ font: glyph.font, claim, text: lost + own, closesUp, ...placed, part: [place, claims.length] });
        [lost, closesUp] = ['', false];
      }
    } else if (shown?.trim() && isJoined && last && !lost) {
      last.text += shown;
      closesUp = !!drawn[index + 1]?.isJoined && drawn[index + 1]?.glyph.claim !== ' ';
    } else lost += shown?.trim() ?? '';
  }
  const last = slots.at(-1);
  if (last) last.text += lost && ` ${lost}`;
  return slots;
}

/** By its middle and ends, at half the height of its small letters. */
function isCroppedAway({ transform, width }: TextItem, [left = 0, bottom = 0, right = 0, top = 0]: number[]): boolean {
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = transform as number[];
  const along = width / (Math.hypot(a, b) || 1);
  return [0.05, 0.5, 0.95].every((share) => {
    const [pointX, pointY] = [x + a * along * share + c / 4, y + b * along * share + d / 4];
    return pointX < left || pointX > right || pointY < bottom || pointY > top;
  });
}

/** How far along an item each character of its slots starts and ends. A ligature's letters share its width. */
function inkOf({ transform }: TextItem, slots: Slot[]): number[] {
  const [a = 1, b = 0, , , x = 0, y = 0] = transform as number[];
  const along = (pointX: number, pointY: number): number =>
    ((pointX - x) * a + (pointY - y) * b) / (Math.hypot(a, b) || 1);
  return slots.flatMap(({ text, ends, part: [place, parts] }) => {
    const [start, end] = [along(ends[0], ends[1]), along(ends[2], ends[3])];
    const signs = text.replace(/\s/g, '').split('');
    const edge = (index: number): number => start + ((end - start) * (place + index / signs.length)) / parts;
    return signs.flatMap((_, index) => [edge(index), edge(index + 1)]);
  });
}

/**
 * Where a script is set by scaling the line's own font, pdf.js can run its item on into the rest of the line, which
 * would all be read as the script. This parts an item at each glyph that is larger again, and on another baseline.
 */
function partedAfterScripts(item: TextItem, slots: Slot[]): { item: TextItem; slots: Slot[] }[] {
  const [first] = slots as [Slot];
  const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = item.transform as number[];
  const along = (pointX: number, pointY: number): number => ((pointX - x) * a + (pointY - y) * b) / Math.hypot(a, b);
  const across = ([pointX, pointY]: Slot['ends']): number => ((pointY - y) * a - (pointX - x) * b) / Math.hypot(a, b);
  const at = slots.findIndex(({ size, ends }) => size > first.size * 1.15 && Math.abs(across(ends)) > size * 0.05);
  const [last, next] = [slots[at - 1], slots[at]];
  if (!last || !next || item.dir !== 'ltr') return [{ item, slots }];
  const cut = [...item.str.matchAll(/\S/g)][at]?.index;
  const scale = next.size / first.size;
  const head = {
    ...item,
    str: item.str.slice(0, cut).trimEnd(),
    width: along(last.ends[2], last.ends[3]),
    hasEOL: false,
  };
  const rest = {
    ...item,
    str: item.str.slice(cut),
    transform: [...[a, b, c, d].map((factor) => factor * scale), next.ends[0], next.ends[1]],
    width: item.width - along(next.ends[0], next.ends[1]),
    height: item.height * scale,
  };
  return [{ item: head, slots: slots.slice(0, at) }, ...partedAfterScripts(rest, slots.slice(at))];
}

function mended({ item, slots }: { item: TextItem; slots: Slot[] }): PlacedItem {
  let next = 0;
  const str = item.str.replace(/(\s*)\S/g, (_, space: string) => {
    const { text, closesUp } = slots[next++] as Slot;
    return (closesUp ? '' : space) + text;
  });
  return { ...item, str: isCroppedAway(item, (slots[0] as Slot).clip) ? '' : str, ink: inkOf(item, slots) };
}

/** A page's text as it is drawn: each glyph as what it shows, and nothing of what is cropped away. */
export async function asDrawn(
  content: TextContent,
  drawn: DrawnGlyph[],
  specimens: () => Promise<Specimens>,
): Promise<TextContent> {
  const printed = content.items.filter((item): item is TextItem => 'str' in item);
  const mislisted = await findMislisted(printed, drawn, specimens);

  // Items and glyphs both come in the order of drawing, so each item is the next stretch of glyphs that spells it.
  const slots = slotsOf(drawn, mislisted);
  const claims = slots.map(({ claim }) => claim).join('');
  let next = 0;
  function mend(item: TextItem): PlacedItem[] {
    const spelt = item.str.replace(/\s/g, '');
    const ahead = claims.slice(next, next + spelt.length + MOST_SKIPPED);
    let skipped = ahead.indexOf(spelt);
    while (skipped > 0 && slots[next + skipped]?.font !== item.fontName) skipped = ahead.indexOf(spelt, skipped + 1);
    if (!spelt || skipped < 0) return [item];
    next += skipped + spelt.length;
    return partedAfterScripts(item, slots.slice(next - spelt.length, next)).map(mended);
  }
  const items = content.items.flatMap((item): TextContent['items'] => ('str' in item ? mend(item) : [item]));
  return { ...content, items };
}
