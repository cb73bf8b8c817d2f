import { openDialog } from '@/components/ui/Dialog';
import { download } from '@/components/ui/download';

import type { FormatName } from '@/lib/exchange/write/formats';
import type { Session } from '@/lib/model/filing';

/** `part` chooses what the dialog starts on: "selection", or a theme's or a claim's id. */
export async function openExport(part?: string, format?: FormatName): Promise<void> {
  const { ExportDialog, formatName } = await import('./ExportDialog');
  if (format) formatName.value = format;
  openDialog(<ExportDialog firstPart={part} />);
}

export async function exportJson({ id, name }: Session): Promise<void> {
  const { makeExport, noteExported } = await import('@/lib/exchange/jobs/make-export');
  const made = await makeExport({ part: { sessionId: id }, formatName: 'json', withNotes: false });
  download(name, made.extension, made.file);
  await noteExported(made);
}
