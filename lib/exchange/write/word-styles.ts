import { BorderStyle, type IParagraphStyleOptions, type IStylesOptions } from 'docx';

/** In twentieths of a point, as all spacing here. */
export const INDENT = 360;

export const COLOURS = { supports: '1A7547', qualifies: 'A35200', rebuts: 'C02F27', quiet: '62656E', accent: '2B3575' };

const SANS = 'Calibri';

/** Sizes are in half points. */
const heading = (level: number, size: number, before: number): Omit<IParagraphStyleOptions, 'id'> => ({
  run: { font: SANS, size, bold: true, color: COLOURS.accent },
  paragraph: {
    spacing: { before, after: 100, line: 240, lineRule: 'auto' },
    keepNext: true,
    keepLines: true,
    outlineLevel: level - 1,
  },
});

const hangingAt = (depth: number): { left: number; hanging: number } => ({
  left: depth * INDENT + INDENT / 2,
  hanging: INDENT / 2,
});

const style = (name: string, look: Omit<IParagraphStyleOptions, 'id'>): IParagraphStyleOptions => ({
  id: name.replaceAll(' ', ''),
  name,
  basedOn: 'Normal',
  next: 'Normal',
  quickFormat: true,
  ...look,
});

/**
 * From a claim's own remarks to the deepest. The check of a draft and Pandoc take an indented paragraph for a quotation,
 * unless its first line hangs and its style has the indent.
 */
export const REMARK_STYLES = [1, 2, 3, 4, 5].map((level) =>
  style(`Remark ${level}`, {
    run: { font: SANS, size: 21 },
    paragraph: { indent: hangingAt(level - 1), spacing: { before: 40, after: 80 } },
  }),
);

/** Title, Heading, Quote, Caption and Bibliography are Word's own, so text that is pasted takes the look of its new home. */
export const MANUSCRIPT_STYLES: IStylesOptions = {
  default: {
    document: {
      run: { font: 'Cambria', size: 22 },
      paragraph: { spacing: { after: 120, line: 271, lineRule: 'auto' } },
    },
    title: {
      run: { font: SANS, size: 48, bold: true, color: COLOURS.accent },
      paragraph: { spacing: { after: 240, line: 240, lineRule: 'auto' } },
    },
    heading1: heading(1, 30, 440),
    heading2: heading(2, 26, 340),
    heading3: heading(3, 24, 280),
    heading4: heading(4, 22, 240),
    heading5: heading(5, 22, 240),
    heading6: heading(6, 22, 240),
  },
  paragraphStyles: [
    { id: 'Normal', name: 'Normal', quickFormat: true },
    style('Quote', {
      paragraph: {
        indent: { left: INDENT, right: INDENT },
        spacing: { before: 160, after: 80 },
        border: { left: { style: BorderStyle.SINGLE, size: 12, space: 10, color: 'C6C6C0' } },
      },
    }),
    style('Side Label', {
      run: { font: SANS, size: 18, bold: true, allCaps: true, characterSpacing: 12 },
      paragraph: { spacing: { before: 220, after: 40 }, keepNext: true },
    }),
    ...REMARK_STYLES,
    style('Figure', { paragraph: { spacing: { before: 200, after: 60 }, keepNext: true } }),
    style('Caption', { run: { font: SANS, size: 20 }, paragraph: { spacing: { after: 160 } } }),
    style('Bibliography', { paragraph: { indent: { left: 2 * INDENT, hanging: 2 * INDENT } } }),
  ],
};
