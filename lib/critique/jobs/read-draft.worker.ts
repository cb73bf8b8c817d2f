import { expose } from 'comlink';
import { decodeDraft, draftOfText, isZip, MAX_DRAFT_BYTES, readDraftFile } from '../draft/files/draft-file';
import type { OpenedDraft } from '../store/draft';

async function openFile(file: File): Promise<OpenedDraft> {
  const { name } = file;
  const bytes = new Uint8Array(await file.slice(0, MAX_DRAFT_BYTES + 1).arrayBuffer());
  if (isZip(bytes)) return { name, draft: await readDraftFile(bytes, name) };
  const text = decodeDraft(bytes, name);
  return { name, draft: draftOfText(text, name), text };
}

const calls = { openFile, draftOfText };
export type DraftReading = typeof calls;

expose(calls);
