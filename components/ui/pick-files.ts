/** Opens the system's file picker. It gives no files if the user cancels. */
export function pickFiles(
  options: { accept?: string; multiple?: boolean; webkitdirectory?: boolean } = {},
): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  return new Promise((resolve) => {
    for (const type of ['change', 'cancel']) input.addEventListener(type, () => resolve([...(input.files ?? [])]));
    input.click();
  });
}

export interface PlacedFile {
  /** From the folder that the user brought, such as "papers/2024/naps.pdf", or else the name alone. */
  path: string;
  file: File;
}

export const withPaths = (files: File[]): PlacedFile[] =>
  files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));

export const carriesFiles = (event: DragEvent): event is DragEvent & { dataTransfer: DataTransfer } =>
  !!event.dataTransfer?.types.includes('Files');

async function* entriesOf(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  // Chromium lists a hundred at a time.
  const next = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await next(); entries.length > 0; entries = await next()) yield* entries;
}

/** Call it during the drop, after which the browser forgets what was dropped. It stops one file past `limit`. */
export async function droppedFiles(
  dropped: DataTransfer,
  { skips, limit }: { skips(name: string): boolean; limit: number },
): Promise<PlacedFile[]> {
  const items = [...dropped.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  const found: PlacedFile[] = [];
  async function walk(entry: FileSystemEntry): Promise<void> {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve) =>
        // One that cannot be opened, such as a broken link, still gets its row.
        (entry as FileSystemFileEntry).file(resolve, () => resolve(new File([], entry.name))),
      );
      found.push({ path: entry.fullPath.slice(1), file });
    } else {
      for await (const child of entriesOf(entry as FileSystemDirectoryEntry)) {
        if (found.length > limit) return;
        if (!skips(child.name)) await walk(child);
      }
    }
  }
  for (const [entry, file] of items) {
    if (entry?.isDirectory) await walk(entry);
    else if (file) found.push({ path: file.name, file });
  }
  return found;
}
