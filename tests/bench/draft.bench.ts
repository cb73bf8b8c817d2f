// Checks drafts of 200 quotations, half of them altered, against 10,000 captures. Nothing is kept between drafts.
import { checkQuotations } from '../support/checking';
import { createQuoting, draftOf } from '../support/quoting';
import { percentile, round } from './figures';

const DRAFTS = 10;

export async function run() {
  const { saved, honest, altered } = createQuoting(7, 10_000);
  const times = [];
  const figures = {
    alterations: 0,
    alteredCalledExact: 0,
    alteredCalledUnknown: 0,
    honest: 0,
    honestNotCalledExact: 0,
  };
  for (let count = 0; count < DRAFTS; count++) {
    const quotations = Array.from({ length: 200 }, (_, index) => (index % 2 ? honest() : altered()));
    const start = performance.now();
    const checked = await checkQuotations(draftOf(quotations), { saved });
    times.push(performance.now() - start);
    if (checked.length !== quotations.length) throw new Error(`Found ${checked.length} of 200 quotations`);
    for (const [index, { state }] of checked.entries()) {
      figures[index % 2 ? 'honest' : 'alterations'] += 1;
      if (index % 2) figures.honestNotCalledExact += Number(state !== 'exact');
      else if (state !== 'altered') figures[state === 'exact' ? 'alteredCalledExact' : 'alteredCalledUnknown'] += 1;
    }
  }
  return { checkMs: percentile(times, 50), firstCheckMs: round(times[0]), ...figures };
}
