import { parseWholeText, textOfPassages, type WholeText } from '@/lib/model/whole-text';
import { database, readClock } from '@/lib/store/database';
import { readFile } from '@/lib/store/kept-files';
import { everyRow } from '@/lib/store/queries/every-row';
import { type FoundWords, wordsAt } from '../found-words';
import { fileOfText, nameOfFiledText, textOfFiledSource, textsOfCopies } from '../listed-texts';
import { type ListedText, TextLibrary, type TextStorage } from '../text-library';

export async function readStoredText({ id, name, copy }: ListedText): Promise<WholeText | undefined> {
  if (copy) {
    const file = await readFile(fileOfText({ id }));
    return file
      ?.text()
      .then(parseWholeText)
      .catch(() => undefined);
  }
  const passages = await database.passages.where({ filedSourceId: id }).toArray();
  const ids = passages.map((passage) => passage.id);
  return nameOfFiledText(id, ids) === name ? textOfPassages(passages) : undefined;
}

const STORAGE: TextStorage = {
  read: readStoredText,
  segmentIds: () => database.textSegments.toCollection().primaryKeys(),
  readSegment: async (id) => (await database.textSegments.get(id))?.content.arrayBuffer(),
  deleteSegment: (id) => database.textSegments.delete(id),
  // The trash may have been emptied while the segment was made, and no word of an erased text may be stored.
  saveSegment: (id, bytes, texts) =>
    database.transaction('rw', database.textSegments, database.texts, database.filedSources, async () => {
      const rows = await Promise.all(texts.map(({ id, copy }) => database[copy ? 'texts' : 'filedSources'].get(id)));
      const segment = { id, textIds: texts.map((text) => text.id), content: new Blob([bytes]) };
      if (rows.every(Boolean)) await database.textSegments.put(segment);
    }),
};

export async function listStoredTexts(): Promise<ListedText[]> {
  const [texts, copies, filed] = await Promise.all([everyRow('texts'), everyRow('copies'), everyRow('filedSources')]);
  const passageIds = await Promise.all(
    filed.map(({ id }) => database.passages.where({ filedSourceId: id }).primaryKeys()),
  );
  return [
    ...textsOfCopies(texts, copies),
    ...filed.map((row, index) => textOfFiledSource(row, passageIds[index] ?? [])),
  ];
}

export async function hasKeptTexts(): Promise<boolean> {
  return (await database.texts.limit(1).primaryKeys()).length > 0;
}

/** Where an excerpt of a kept text stands, found by its words. Nothing once the text has gone. */
export async function wordsOfExcerpt(textId: string, text: string): Promise<FoundWords | undefined> {
  const row = await database.texts.get(textId);
  const copy = row && (await database.copies.get(row.copyId));
  const [listed] = row && copy ? textsOfCopies([row], [copy]) : [];
  const whole = listed && (await readStoredText(listed));
  const words = text.replace(/^… | …$/g, '');
  const start = whole?.text.indexOf(words) ?? -1;
  return listed && whole && start >= 0 ? wordsAt(listed, whole, { start, end: start + words.length }) : undefined;
}

/** It changes when a text may have come or gone, or its file has arrived. A capture does not change it. */
export async function stateOfTexts(): Promise<string> {
  const { texts, copies, filedSources, passages, removed } = (await readClock(database)).byTable;
  return String([texts, copies, filedSources, passages, removed, await database.files.count()]);
}

/** The library's whole texts, for one Worker. Its calls must not overlap. */
export class StoredTexts {
  readonly library = new TextLibrary(STORAGE);
  private openedAt: string | undefined;
  private completedAt: string | undefined;

  /** Takes up the stored index, which may lack the latest texts. */
  async open(): Promise<void> {
    const state = await stateOfTexts();
    if (state !== this.openedAt) await this.library.open(listStoredTexts());
    this.openedAt = state;
  }

  /** Brings the index up to date, and says whether there was anything to look at. Workers take turns at it. */
  async complete(onSegment?: (done: number) => void): Promise<boolean> {
    const state = await stateOfTexts();
    if (state === this.completedAt) return false;
    await navigator.locks.request('index of texts', async () => {
      await this.open();
      // Another Worker may have indexed them meanwhile.
      await this.library.open([...this.library.listed.values()]);
      await this.library.complete(onSegment);
    });
    this.completedAt = state;
    return true;
  }

  async rebuild(): Promise<void> {
    await database.textSegments.clear();
    this.completedAt = undefined;
  }
}
