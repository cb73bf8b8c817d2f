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
  const lines: string[] = [];
  let line = '';
  const ended = (): string => [...lines, `${line.trimEnd().replace(/…$/, '')}…`].join('\n');
  for (const { segment: word } of words.segment(label)) {
    if (fits(line + word) || (/^[,.;:!?)…。、]$/.test(word) && fits(line.replace(/[.)]$/, '')))) {
      line += word;
      continue;
    }
    if (line) {
      if (lines.length === maxLines - 1) return ended();
      lines.push(line.trimEnd());
    }
    line = word.trimStart();
    if (fits(line)) continue;
    // A word that is wider than a line ends the label, since its halves would read as two words.
    const letters = Array.from(characters.segment(line), ({ segment }) => segment);
    line = '';
    for (const letter of letters) {
      if (!fits(line + letter)) break;
      line += letter;
    }
    return ended();
  }
  return [...lines, line].join('\n');
}
