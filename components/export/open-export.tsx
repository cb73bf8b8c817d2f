import type { FormatName } from '@/lib/formats/formats';
import type { Session } from '@/lib/model/filing';
import { openDialog } from '../ui/Dialog';

/** `part` chooses what the dialog starts on: "selection", or a theme's or a claim's id. */
export async function openExport(part?: string, format?: FormatName): Promise<void> {
  const { ExportDialog, formatName } = await import('./ExportDialog');
  if (format) formatName.value = format;
  openDialog(<ExportDialog firstPart={part} />);
}

export async function exportJson(session: Session): Promise<void> {
  await (await import('./make-export')).downloadJson(session);
}
