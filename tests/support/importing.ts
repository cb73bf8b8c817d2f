// An import from end to end outside a browser. A test that brings PDFs mocks `openPdf` with `openInNode`.

import { fingerprintOf } from '@/lib/documents/files/document-file';
import { ImportJob } from '@/lib/exchange/jobs/import-job';
import { Importer } from '@/lib/exchange/jobs/importer';
import { currentFiling } from '@/lib/store/queries/filing';

export async function openInNode(file) {
  const { readPdf } = await import('./read-pdf');
  const text = await readPdf(await file.arrayBuffer());
  return {
    text,
    fingerprint: await fingerprintOf(await file.arrayBuffer()),
    close: () => text.document.loadingTask.destroy(),
  };
}

/** An importer in this thread stands in for the Worker. */
export async function newJob() {
  const importer = new Importer();
  const { session, theme } = await currentFiling();
  return new ImportJob({ sessionId: session.id, themeId: theme.id }, { call: async (ask) => ask(importer), stop() {} });
}

export const placed = (contents) =>
  Object.entries(contents).map(([path, content]) => ({
    path,
    file: new File([content], path.split('/').at(-1), { lastModified: 1e12 }),
  }));

export const writeJob = (job) => job.write(() => undefined, new AbortController().signal);
