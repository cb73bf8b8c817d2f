import { join } from 'node:path';
import { PdfText } from '@/lib/pdf/pdf-text';
import { quoteBetween } from '@/lib/pdf/quote';

// What pdf.js and lib/pdf expect of a browser, and Node 20 lacks.
Promise.withResolvers ??= () => {
  const deferred = {};
  deferred.promise = new Promise((resolve, reject) => Object.assign(deferred, { resolve, reject }));
  return deferred;
};
ArrayBuffer.prototype.transferToFixedLength ??= function (length) {
  return this.slice(0, length);
};
Map.groupBy ??= (list, keyOf) =>
  list.reduce((groups, entry) => groups.set(keyOf(entry), [...(groups.get(keyOf(entry)) ?? []), entry]), new Map());
globalThis.OffscreenCanvas = (await import('@napi-rs/canvas')).Canvas;

const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
const assets = join(import.meta.dirname, '../../node_modules/pdfjs-dist');

export async function readPdf(bytes) {
  const options = { cMapUrl: `${assets}/cmaps/`, standardFontDataUrl: `${assets}/standard_fonts/`, verbosity: 0 };
  return new PdfText(await getDocument({ data: new Uint8Array(bytes), ...options }).promise);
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
