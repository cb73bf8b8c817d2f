const words = new Intl.Segmenter(undefined, { granularity: 'word' });
const characters = new Intl.Segmenter();
const pen = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;

interface Room {
  width: number;
  fontSize: number;
  lines: number;
}

/** Cytoscape wraps only at spaces and has no limit of lines, and an SVG wraps nothing. Both draw these lines. */
export function wrapLabel(label: string, { width, fontSize, lines: maxLines }: Room, font: string): string {
  pen.font = `${fontSize}px ${font}`;
  const fits = (text: string): boolean => pen.measureText(`${text.trimEnd()}…`).width <= width;
  const pieces = [...words.segment(label)].flatMap(({ segment }) =>
    fits(segment) ? segment : Array.from(characters.segment(segment), (character) => character.segment),
  );
  const lines: string[] = [];
  let line = '';
  for (const piece of pieces) {
    if (fits(line + piece) || (/^[,.;:!?)…。、]$/.test(piece) && fits(line))) line += piece;
    else if (lines.length === maxLines - 1) return [...lines, `${line.trimEnd().replace(/…$/, '')}…`].join('\n');
    else {
      lines.push(line.trimEnd());
      line = piece.trimStart();
    }
  }
  return [...lines, line].join('\n');
}
