import { pickFiles } from '@/components/ui/pick-files';
import { tell } from '@/components/ui/Snackbar';

async function importFile(file: File | undefined): Promise<void> {
  if (file) await (await import('./start-import')).startImport(file);
}

export async function pickImport(): Promise<void> {
  await importFile((await pickFiles())[0]);
}

/** A file that is dropped anywhere on the screen is imported, unless a part of the screen took it first. */
export function importDroppedFiles(): void {
  const isOurs = (event: DragEvent): boolean =>
    !event.defaultPrevented && !!event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => isOurs(event) && event.preventDefault());
  addEventListener('drop', (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    const [file, ...others] = event.dataTransfer?.files ?? [];
    if (others.length > 0) tell({ text: 'Drop one file at a time, so that each gets its preview.', failed: true });
    else if (!document.querySelector('dialog[open]')) void importFile(file);
  });
}
