import { database, readClock } from '@/lib/store/database';
import { mergeText, type TextEdit } from '@/lib/text/merge-text';
import type { Draft } from '../draft/draft';

/** A file, which is shown in place of the typed draft until it is closed. */
export interface OpenedDraft {
  name: string;
  draft: Draft;
  /** Of any file but Word's. */
  text?: string;
}

export async function storedDraft(): Promise<string> {
  return (await database.drafts.get('draft'))?.text ?? '';
}

/** Gives the draft as it is afterwards, with what another window wrote meanwhile. */
export function saveDraft(edit: TextEdit): Promise<string> {
  return database.transaction('rw', database.drafts, async () => {
    const text = mergeText(edit, await storedDraft());
    await (text ? database.drafts.put({ key: 'draft', text }) : database.drafts.delete('draft'));
    return text;
  });
}

export async function storedOpenedDraft(): Promise<OpenedDraft | null> {
  const row = await database.drafts.get('word');
  return row ? JSON.parse(row.text) : null;
}

export async function keepOpenedDraft(file: OpenedDraft | null): Promise<void> {
  await (file ? database.drafts.put({ key: 'word', text: JSON.stringify(file) }) : database.drafts.delete('word'));
}

/** It changes when a check could come out otherwise. */
export async function stateOfOriginals(): Promise<string> {
  const { captures, claims, sources, copies, texts, filedSources, passages, removed } = (await readClock(database))
    .byTable;
  return String([
    captures,
    claims,
    sources,
    copies,
    texts,
    filedSources,
    passages,
    removed,
    await database.files.count(),
  ]);
}
