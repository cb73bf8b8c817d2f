import './browser-built-ins';
import { join } from 'node:path';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { PdfText, READING_OPTIONS } from '@/lib/documents/pdf/pdf-text';
import { quoteBetween } from '@/lib/documents/pdf/quote';

const assets = join(import.meta.dirname, '../../node_modules/pdfjs-dist');
const options = { cMapUrl: `${assets}/cmaps/`, standardFontDataUrl: `${assets}/standard_fonts/`, verbosity: 0 };
const open = (bytes) => getDocument({ data: new Uint8Array(bytes), ...options, ...READING_OPTIONS }).promise;

export async function readPdf(bytes) {
  return new PdfText(await open(bytes), open);
}

async function pointOf(pdf, words, atEnd) {
  for (const page of pdf.pagesBetween(1, Infinity)) {
    const run = (await pdf.layout(page)).lines.flatMap((line) => line.runs).find(({ text }) => text.includes(words));
    if (run) return { page, item: run.item, offset: run.text.indexOf(words) + (atEnd ? words.length : 0) };
  }
  throw new Error(`No line has "${words}"`);
}

/** The quote of a selection that is dragged from the start of `first` to the end of `last`. */
export async function select(pdf, first, last = first) {
  return quoteBetween(pdf, await pointOf(pdf, first, false), await pointOf(pdf, last, true));
}
