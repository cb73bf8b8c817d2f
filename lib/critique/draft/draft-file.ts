import { Refusal } from '@/lib/text/refusal';

export const MAX_DRAFT_BYTES = 16 * 2 ** 20;

/** A draft read with the wrong encoding would lose its marks, and pass for one without quotations. */
export function decodeDraft(bytes: Uint8Array): string {
  if (bytes.length > MAX_DRAFT_BYTES) throw new Refusal(`It is above the limit of ${MAX_DRAFT_BYTES / 2 ** 20} MiB`);
  const text = new TextDecoder().decode(bytes);
  if (/[\0\ufffd]|^%PDF-|^\{\\rtf/.test(text)) {
    throw new Refusal('It is not UTF-8 text. Save it as Markdown or plain text in UTF-8');
  }
  return text;
}
