import { recordAudit, unauditedQuotes } from '@/lib/documents/pdf/store/audit';
import { readKeptPdf } from '@/lib/documents/pdf/store/kept-pdfs';
import type { Doubt } from '@/lib/model/capture';
import { BATCH_ROWS, commitInBatches } from '@/lib/store/batches';
import type { Command } from '@/lib/store/commit';
import { doubtAbout } from '../earlier-quotes';
import { openPdf } from '../page/open-pdf';

async function* audits(): AsyncGenerator<Command> {
  for (let batch = await unauditedQuotes(BATCH_ROWS); batch.length > 0; batch = await unauditedQuotes(BATCH_ROWS)) {
    for (const [fingerprint, captures] of Map.groupBy(batch, ({ anchor }) => anchor?.fingerprint ?? '')) {
      const kept = await readKeptPdf(fingerprint);
      const pdf = kept && (await openPdf(kept).catch(() => undefined));
      const verdicts = new Map<string, Doubt | undefined>();
      for (const capture of captures)
        verdicts.set(capture.id, await doubtAbout(capture, pdf?.text).catch(() => 'earlier-reader' as const));
      await pdf?.close();
      yield recordAudit(verdicts);
    }
  }
}

/** Holds each quote that ARGUS 0.2.0 took from a PDF against the kept copy, once. It goes on where it was cut off. */
export async function auditEarlierQuotes(): Promise<void> {
  await navigator.locks.request('audit of earlier quotes', () => commitInBatches(audits()));
}
