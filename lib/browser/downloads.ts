// Files in the browser's downloads folder, written and deleted without a word to the user.
import { type Browser, browser } from 'wxt/browser';
import { Refusal } from '@/lib/text/refusal';

const POLL_MS = 200;
/** A download that has no name by now is waiting for the user to choose one. */
const NAMING_MS = 4000;

/** Chromium's setting "Ask where to save each file" holds for extensions too, and no API tells whether it is on. */
export class BrowserAsks extends Refusal {
  constructor() {
    super('The browser asks where to save each download.');
  }
}

const FAILURES: Record<string, string> = {
  FILE_NO_SPACE: 'The disk with the downloads folder is full.',
  FILE_ACCESS_DENIED: 'The browser may not write to its downloads folder.',
};

/** Firefox shows nothing for a download that no click began. Chromium refuses while another extension has hidden it. */
export async function showDownloads(enabled: boolean): Promise<void> {
  await browser.downloads.setUiOptions?.({ enabled }).catch(() => undefined);
}

async function ending(id: number): Promise<Browser.downloads.DownloadItem> {
  for (let waited = 0; ; waited += POLL_MS) {
    const [item] = await browser.downloads.search({ id });
    if (item?.state === 'complete') return item;
    if (item && !item.filename && (item.error === 'USER_CANCELED' || waited > NAMING_MS)) {
      // It is left to run, since its dialog stays open, and Save there should do what it says.
      throw new BrowserAsks();
    }
    if (item?.state !== 'in_progress')
      throw new Refusal(
        FAILURES[item?.error ?? ''] ?? `The browser did not save the file (${item?.error ?? 'removed'}).`,
      );
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

async function save(
  url: string,
  filename: string,
  conflictAction: 'uniquify' | 'overwrite',
): Promise<Browser.downloads.DownloadItem> {
  await showDownloads(false);
  try {
    return await ending(await browser.downloads.download({ url, filename, conflictAction, saveAs: false }));
  } finally {
    await showDownloads(true);
  }
}

/** `name` is within the downloads folder. Gives the whole path, whose name differs if that one was taken. */
export async function saveDownload(url: string, name: string): Promise<string> {
  return (await save(url, name, 'uniquify')).filename;
}

/**
 * A browser deletes only the file of a download that it remembers, and Firefox forgets them all when it closes. Such a
 * file is first replaced by an empty one.
 */
export async function deleteDownload({ name, path }: { name: string; path: string }): Promise<void> {
  const [remembered] = await browser.downloads.search({ filename: path, state: 'complete' });
  // Chromium's worker can make no address for a Blob, and Firefox downloads no `data:` address.
  const emptyFile = (): string => URL.createObjectURL?.(new Blob()) ?? 'data:application/jsonl,';
  const { id, exists } = remembered ?? (await save(emptyFile(), name, 'overwrite'));
  if (exists || !remembered) await browser.downloads.removeFile(id);
  await browser.downloads.erase({ id });
}
