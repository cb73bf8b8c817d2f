// A library for the check of drafts, in memory.
import { checkDrafts } from '@/lib/critique/draft/check-draft';
import { savedInCapture } from '@/lib/critique/draft/originals';
import { TextLibrary } from '@/lib/search/text-library';

export function libraryOfCaptures(captures) {
  const usual = { kind: 'quote', title: '', locator: { kind: 'none' }, modelWritten: false };
  return { saved: captures.flatMap((capture, index) => savedInCapture({ id: `cap_${index}`, ...usual, ...capture })) };
}

/** With `firstLabel` null, its pages print no numbers. */
export function pdfText(pages, firstLabel = 1) {
  const places = pages.map((_, index) => ({
    start: pages.slice(0, index).reduce((length, page) => length + page.length + 1, 0),
    locator: { kind: 'pdf', page: index + 1, ...(firstLabel !== null && { pageLabel: String(firstLabel + index) }) },
  }));
  return { text: pages.join(' '), places };
}

/** A text is of `source_N` by its index, unless it has a `sourceId`. */
export async function textLibraryOf(wholes) {
  const library = new TextLibrary({
    read: async ({ name }) => wholes[Number(name)],
    segmentIds: async () => [],
    saveSegment: async () => {},
    deleteSegment: async () => {},
  });
  await library.open(
    wholes.map(({ sourceId }, index) => ({
      name: `${index}`,
      id: `text_${index}`,
      sourceId: sourceId ?? `source_${index}`,
    })),
  );
  await library.complete();
  return library;
}

export async function checkMarkdown(markdown, library, fields = {}) {
  const drafts = [{ format: 'markdown', markdown, ...fields }];
  return (await checkDrafts(drafts, { saved: [], sources: [], ...library }))[0];
}

export const checkQuotations = async (...args) => (await checkMarkdown(...args)).quotations;
