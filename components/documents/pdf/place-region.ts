import { locatorOfPages } from '@/lib/documents/pdf/quote';
import type { Quote } from '@/lib/model/capture';
import type { Box } from '@/lib/model/region';
import { quotedFrom } from './read-selection';
import { stage } from './reader-state';

function pageMostlyUnder({ top, bottom }: Box): number | undefined {
  const overlaps = [...document.querySelectorAll<HTMLElement>('.page[data-page-number]')].map((view) => {
    const shown = view.getBoundingClientRect();
    return { view, height: Math.min(bottom, shown.bottom) - Math.max(top, shown.top) };
  });
  const [most] = overlaps.filter(({ height }) => height > 0).sort((a, b) => b.height - a.height);
  return most && Number(most.view.dataset.pageNumber);
}

/** The work and the page that a rectangle on the tab lies on. A PDF inside a page cannot tell where the tab's corner is. */
export async function placeRegion(box: Box): Promise<Quote | null> {
  if (stage.value.is !== 'open' || stage.value.reading.arrival.place === 'embedded') return null;
  const { text, metadata } = stage.value.reading;
  quotedFrom.value = stage.value.reading;
  const page = pageMostlyUnder(box);
  return { text: '', metadata: await metadata, locator: page ? await locatorOfPages(text, [page]) : { kind: 'pdf' } };
}
