import type { Session } from '@/lib/model/filing';
import { openDialog } from '../ui/Dialog';

/** `part` chooses what the dialog starts on: "selection", or a theme's or a claim's id. */
export async function openExport(part?: string): Promise<void> {
  const { ExportDialog } = await import('./ExportDialog');
  openDialog(<ExportDialog firstPart={part} />);
}

export async function exportJson(session: Session): Promise<void> {
  await (await import('./make-export')).downloadJson(session);
}
