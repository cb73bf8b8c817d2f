import type { Point } from '@/lib/argument/point';
import type { Rectangle } from '../geometry';

export const INK = '#1c1d22';
export const QUIET = '#62656e';

/** XML has no way to write most control characters. */
const escaped = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[\p{Cc}\uFFFE\uFFFF]/gu, ' ')
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Extended_Pictographic}]/u;

/** In ems, and on the generous side, since the viewer chooses the font. */
export const textWidthOf = (text: string): number =>
  [...text].reduce(
    (sum, character) => sum + (WIDE.test(character) ? 1 : /[\p{Lu}mw]/u.test(character) ? 0.74 : 0.53),
    0,
  );

/** SVG does not wrap text. */
export function wrap(text: string, ems: number, maxLines = Infinity): string[] {
  const lines = [''];
  for (const piece of text.split(/(?<=\s)/).flatMap((word) => (textWidthOf(word) > ems ? [...word] : word))) {
    const longer = lines.at(-1) + piece;
    if (textWidthOf(longer.trimEnd()) > ems) lines.push(piece);
    else lines[lines.length - 1] = longer;
  }
  return lines
    .slice(0, maxLines)
    .map((line, index) => line.trimEnd() + (index === maxLines - 1 && lines.length > maxLines ? '…' : ''));
}

export function textLines(lines: string[], { x, y }: Point, size: number, attributes: string): string {
  return lines
    .map(
      (line, index) =>
        `<text x="${x}" y="${y + index * size * 1.4}" font-size="${size}" ${attributes}>${escaped(line)}</text>`,
    )
    .join('');
}

export function rectangle({ x, y, width, height }: Rectangle, attributes: string): string {
  return `<rect x="${x}" y="${y}" width="${width}" height="${height}" ${attributes}/>`;
}

const MARGIN = 24;

export function svgDocument(title: string, bounds: Rectangle, parts: string[]): string {
  const page = {
    x: bounds.x - MARGIN,
    y: bounds.y - MARGIN,
    width: bounds.width + 2 * MARGIN,
    height: bounds.height + 2 * MARGIN,
  };
  const size = `width="${page.width}" height="${page.height}" viewBox="${page.x} ${page.y} ${page.width} ${page.height}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="Helvetica, Arial, sans-serif">`,
    `<title>${escaped(title)}</title>`,
    rectangle(page, 'fill="#fff"'),
    ...parts,
    '</svg>\n',
  ].join('\n');
}
