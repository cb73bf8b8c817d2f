import { sendMessage } from '@/lib/browser/messages';
import type { Reading } from './reader-state';

/** Small enough that a press never waits long behind one in the worker. */
const PART_BYTES = 1024 ** 2;

function toDataUrl(part: Blob): Promise<string> {
  const reader = new FileReader();
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(part);
  });
}

/** Sends the file to the worker, since the browser may deny IndexedDB to a frame that stands in for its viewer. */
export async function keepCopy({ file: { content, url, name }, fingerprint, sighting }: Reading): Promise<void> {
  const pdf = { fingerprint, url, name, title: (await sighting).title, size: content.size };
  for (let offset = 0; offset < content.size; offset += PART_BYTES) {
    const dataUrl = await toDataUrl(content.slice(offset, offset + PART_BYTES));
    if (!(await sendMessage('keepPdfPart', { ...pdf, offset, dataUrl }))) return;
  }
}
