import { droppedFiles, type PlacedFile } from '@/components/ui/pick-files';
import { isSystemName, MAX_IMPORT_FILES } from '@/lib/exchange/read/limits';

async function openWith(files: PlacedFile[] | undefined): Promise<void> {
  (await import('./ImportDialog')).openImportDialog(files);
}

export const openImport = (): Promise<void> => openWith(undefined);

export const carriesFiles = (event: DragEvent): event is DragEvent & { dataTransfer: DataTransfer } =>
  !!event.dataTransfer?.types.includes('Files');

export const filesToImport = (dropped: DataTransfer): Promise<PlacedFile[]> =>
  droppedFiles(dropped, { skips: isSystemName, limit: MAX_IMPORT_FILES });

/** Files and folders that are dropped anywhere on the screen are imported, unless a part of the screen took them first. */
export function importDroppedFiles(): void {
  addEventListener('dragover', (event) => carriesFiles(event) && event.preventDefault());
  addEventListener('drop', (event) => {
    if (event.defaultPrevented || !carriesFiles(event)) return;
    event.preventDefault();
    if (!document.querySelector('dialog[open]')) void filesToImport(event.dataTransfer).then(openWith);
  });
}
