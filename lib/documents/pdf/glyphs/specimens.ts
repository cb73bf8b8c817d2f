import type { PDFDocumentProxy } from 'pdfjs-dist';
import { type GlyphOutline, readDrawing } from '../drawing/drawing';
import { type PlacedOutline, type Silhouette, silhouetteOf } from './silhouette';

/** What a character looks like in the standard fonts that come with pdf.js. Empty for one that they lack. */
export type Specimens = (characters: string) => Silhouette[];

const TEXT_FACES = [
  'Times-Roman',
  'Times-Italic',
  'Times-Bold',
  'Times-BoldItalic',
  'Helvetica',
  'Helvetica-Oblique',
  'Helvetica-Bold',
];
const ITALIC_SLANT = 0.22;
/** Fonts list these letters under the signs that look like them. */
const GREEK_LOOKALIKES: Record<string, string> = { '\u00b5': 'μ', '\u2206': 'Δ', '\u2126': 'Ω' };

const ring = (x: number, y: number, radius: number): number[] =>
  Array.from({ length: 17 }, (_, step) => (step * Math.PI) / 8).flatMap((angle) => [
    x + radius * Math.cos(angle),
    y + radius * Math.sin(angle),
  ]);
const wave = (y: number): number[] => [0, y - 8, 6, y + 4, 18, y + 8, 48, y - 8, 60, y - 4, 66, y + 8];
const arrow = (from: number, to: number, head: number): number[][] => {
  const barb = to - Math.sign(to - from) * head;
  return [
    [from, 25, to, 25],
    [barb, 25 + head, to, 25, barb, 25 - head],
  ];
};

/** Signs as mathematical fonts draw them, where the standard fonts differ. Each is lines through points, in hundredths of an em. */
const PEN_STROKES: Record<string, number[][][]> = {
  '=': [
    [
      [0, 35, 66, 35],
      [0, 15, 66, 15],
    ],
  ],
  '≤': [
    [
      [60, 62, 0, 34, 60, 6],
      [0, -12, 60, -12],
    ],
    [
      [60, 62, 0, 34, 60, 6],
      [0, 16, 60, -12],
    ],
  ],
  '≥': [
    [
      [0, 62, 60, 34, 0, 6],
      [0, -12, 60, -12],
    ],
    [
      [0, 62, 60, 34, 0, 6],
      [60, 16, 0, -12],
    ],
  ],
  '≪': [
    [
      [55, 55, 0, 25, 55, -5],
      [88, 55, 33, 25, 88, -5],
    ],
  ],
  '≫': [
    [
      [0, 55, 55, 25, 0, -5],
      [33, 55, 88, 25, 33, -5],
    ],
  ],
  '≃': [[wave(37), [0, 5, 66, 5]]],
  '±': [
    [
      [0, 33, 66, 33],
      [33, 66, 33, 2],
      [0, 2, 66, 2],
    ],
  ],
  '≈': [[wave(38), wave(15)]],
  '→': [arrow(0, 88, 18), arrow(0, 88, 26)],
  '←': [arrow(88, 0, 18), arrow(88, 0, 26)],
  '•': [[4, 8, 12, 16, 20, 24, 28, 32].map((radius) => ring(0, 33, radius))],
  '■': [Array.from({ length: 16 }, (_, row) => [0, 2 + row * 4, 64, 2 + row * 4])],
  '⟨': [[[22, 74, 0, 25, 22, -24]]],
  '⟩': [[[0, 74, 22, 25, 0, -24]]],
  ˇ: [[[0, 64, 12, 52, 24, 64]]],
  ε: [
    [
      [32, 41, 18, 41, 6, 33, 0, 18, 3, 6, 14, 1, 28, 6],
      [2, 24, 27, 24],
    ],
  ],
  '1': [[[0, 52, 24, 70, 24, 0]]],
  λ: [
    [
      [4, 62, 12, 68, 20, 62, 36, 6, 46, 2],
      [25, 42, 0, 0],
    ],
  ],
  '′': [[[0, 5, 18, 54, 22, 50, 0, 5]]],
  '◦': [[ring(0, 25, 17)]],
  '⊤': [
    [
      [0, 65, 66, 65],
      [33, 65, 33, 0],
    ],
  ],
  '⊥': [
    [
      [0, 2, 66, 2],
      [33, 66, 33, 2],
    ],
  ],
};

/** A thin box around each stroke. */
function outlineOf(lines: number[][]): GlyphOutline {
  return lines.flatMap((line) =>
    Array.from({ length: line.length / 2 - 1 }, (_, index) => {
      const [x = 0, y = 0, toX = 0, toY = 0] = line.slice(index * 2).map((length) => length / 100);
      const [dx = 0, dy = 0] = [y - toY, toX - x].map((side) => (side * 0.022) / Math.hypot(toX - x, toY - y));
      return [0, x + dx, y + dy, 1, toX + dx, toY + dy, 1, toX - dx, toY - dy, 1, x - dx, y - dy, 4];
    }).flat(),
  );
}

/** A page that prints every character of each face. pdf.js finds its objects without a table of them. */
export function specimenPdf(): Uint8Array {
  const faces = [...TEXT_FACES, 'Symbol'];
  const codes = Array.from({ length: 223 }, (_, index) => (index + 33).toString(16)).join('');
  const fonts = faces.map(
    (face) => `/${face}<</Subtype/Type1/BaseFont/${face}${face === 'Symbol' ? '' : '/Encoding/WinAnsiEncoding'}>>`,
  );
  const content = `BT ${faces.map((face) => `/${face} 1 Tf <${codes}> Tj`).join(' ')} ET`;
  return new TextEncoder().encode(`%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<<${fonts.join('')}>>>>>> endobj
4 0 obj <</Length ${content.length}>> stream
${content}
endstream endobj
trailer <</Root 1 0 R>>`);
}

/** Letters as a ligature sets them: each reaches a little into the next. */
function sideBySide(outlines: GlyphOutline[]): PlacedOutline[] {
  let shift = 0;
  return outlines.map((outline) => {
    const placed = { outline, shift };
    shift += (silhouetteOf([{ outline }])?.width ?? 0) * 0.88;
    return placed;
  });
}

export async function readSpecimens(document: PDFDocumentProxy): Promise<Specimens> {
  const { glyphs } = await readDrawing(await document.getPage(1));
  await document.loadingTask.destroy();
  const faces = [...Map.groupBy(glyphs, ({ glyph }) => glyph.font).values()].map(
    (drawn) => new Map(drawn.map(({ glyph: { claim, outline } }) => [GREEK_LOOKALIKES[claim] ?? claim, outline])),
  );
  const drawn = new Map<string, Silhouette[]>();
  function draw(characters: string): Silhouette[] {
    const penned = (PEN_STROKES[characters] ?? []).flatMap(
      (lines) => silhouetteOf([{ outline: outlineOf(lines) }]) ?? [],
    );
    const printed = faces.flatMap((face) => {
      const outlines = Array.from(characters, (character) => face.get(GREEK_LOOKALIKES[character] ?? character));
      if (!outlines.every((outline) => outline !== undefined)) return [];
      const slants = /\p{sc=Greek}/u.test(characters) ? [0, ITALIC_SLANT] : [0];
      return slants.flatMap((slant) => silhouetteOf(sideBySide(outlines).map((part) => ({ ...part, slant }))) ?? []);
    });
    return [...penned, ...printed];
  }
  return (characters) =>
    drawn.get(characters) ?? (drawn.set(characters, draw(characters)).get(characters) as Silhouette[]);
}
