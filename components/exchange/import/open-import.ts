import { carriesFiles, droppedFiles, type PlacedFile } from '@/components/ui/pick-files';
import { FOLDER_LIMITS } from '@/lib/exchange/read/limits';

async function openWith(files: PlacedFile[] | undefined): Promise<void> {
  (await import('./ImportDialog')).openImportDialog({ files });
}

export const openImport = (): Promise<void> => openWith(undefined);

export const openConnectZotero = async (): Promise<void> => (await import('./ImportDialog')).connectZotero();

export const openTriage = async (): Promise<void> => (await import('./Triage')).showTriage();

/** Files and folders that are dropped anywhere on the screen are imported, unless a part of the screen took them first. */
export function importDroppedFiles(): void {
  addEventListener('dragover', (event) => carriesFiles(event) && event.preventDefault());
  addEventListener('drop', (event) => {
    if (event.defaultPrevented || !carriesFiles(event)) return;
    event.preventDefault();
    if (!document.querySelector('dialog[open]')) void droppedFiles(event.dataTransfer, FOLDER_LIMITS).then(openWith);
  });
}
