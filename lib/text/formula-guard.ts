/** What a spreadsheet would run. Apostrophes before it count too, so that taking one off always gives the text back. */
const FORMULA = /^'*(\s*[=+\-@]|[\t\r])/;

export const guardFormula = (cell: string): string => (FORMULA.test(cell) ? `'${cell}` : cell);

export const unguardFormula = (cell: string): string => (cell[0] === "'" && FORMULA.test(cell) ? cell.slice(1) : cell);
