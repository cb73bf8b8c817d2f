// Korean is left out, since it puts spaces between words.
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\u30fb\u30fc\uff01-\uff60]`;
const ENDS_UNSPACED = new RegExp(`${UNSPACED}$`, 'u');
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, 'u');
const WHITE_SPACE = /[ \t\r\n\f\u00a0]+/g;

/** Builds text as CSS lays it out: a gap is held back until words follow it, and the widest gap asked for wins. */
export class TextWriter {
  /** The gap that came before the first words. */
  opening = '';
  /** The last few characters written. */
  tail = '';
  private readonly parts: string[] = [];
  private space: 'none' | 'source line break' | 'space' = 'none';
  private lineBreaks = 0;
  private tabs = 0;
  private atCellStart = false;
  /** Which part is the closing mark, while the last words written are struck out. */
  private strikeEnd: number | undefined;

  get text(): string {
    return this.parts.join('');
  }

  /** Text whose white space collapses. */
  flow(data: string, isStruck: boolean): void {
    let from = 0;
    for (const { 0: gap, index } of data.matchAll(WHITE_SPACE)) {
      const betweenWords = gap === ' ' && index > 0 && index < data.length - 1;
      if (betweenWords) continue;
      this.write(data.slice(from, index), isStruck);
      if (gap.includes('\n')) this.space = 'source line break';
      else if (this.space === 'none') this.space = 'space';
      from = index + gap.length;
    }
    this.write(data.slice(from), isStruck);
  }

  /** Text that is kept as it is. */
  write(words: string, isStruck: boolean): void {
    if (!words) return;
    const gap = this.gapBefore(words);
    if (this.parts.length) this.parts.push(gap);
    else this.opening = gap;
    const isBlank = !words.trim();
    if (isStruck && !isBlank) this.strike(words);
    else this.parts.push(words);
    if (!isStruck && !isBlank) this.strikeEnd = undefined;
    this.tail = words.slice(-2);
    this.space = 'none';
    this.lineBreaks = 0;
    this.tabs = 0;
    this.atCellStart = false;
  }

  /** Plain text would pass struck-out words off as standing ones, and join "12" and the "21" that replaced it. */
  private strike(words: string): void {
    const inked = words.trimEnd();
    if (this.strikeEnd === undefined) this.parts.push(inked.replace(/\S/, '~~$&'));
    else {
      this.parts[this.strikeEnd] = '';
      this.parts.push(inked);
    }
    this.strikeEnd = this.parts.length;
    this.parts.push('~~', words.slice(inked.length));
  }

  /** The edge of a block: none is a space, one a new line, two an empty line. */
  separate(lineBreaks: number): void {
    if (lineBreaks === 0) this.space = 'space';
    else if (!this.atCellStart) this.lineBreaks = Math.max(this.lineBreaks, lineBreaks);
  }

  breakLine(): void {
    this.separate(Math.min(this.lineBreaks + 1, 2));
  }

  startCell(firstInRow: boolean): void {
    if (!firstInRow) this.tabs += 1;
    this.atCellStart = true;
  }

  endCell(): void {
    if (!this.atCellStart) this.lineBreaks = 0;
  }

  endRow(): void {
    this.atCellStart = false;
    this.tabs = 0;
    this.separate(1);
  }

  gapBefore(words: string): string {
    if (this.lineBreaks || this.tabs) {
      const written = this.tail.endsWith('\n') ? 1 : 0;
      return '\n'.repeat(Math.max(this.lineBreaks - written, 0)) + '\t'.repeat(this.tabs);
    }
    if (this.space === 'none') return '';
    const joins = this.space === 'source line break' && ENDS_UNSPACED.test(this.tail) && STARTS_UNSPACED.test(words);
    return joins ? '' : ' ';
  }
}
