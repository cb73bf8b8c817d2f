// Joins a bibliography with the documents that it names. The entry says which work a file is, whatever its first page says.

import type { Capture } from '@/lib/model/capture';
import { groupBy } from '@/lib/model/group-by';
import { locatorFields } from '@/lib/model/locator-fields';
import type { Source } from '@/lib/model/source';
import { fingerprintKey } from '@/lib/sources/identity';
import { areSameTitle } from '@/lib/sources/same-work';
import { matchPaths } from './file-paths';
import type { Imported } from './imported';

export interface BroughtDocument {
  id: number;
  path: string;
  fingerprint: string;
  /** The highlights that the file carries, if the user wants them. */
  highlights?: Imported;
}

export interface Attached {
  /** The bibliography, with its documents' keys, highlights and comments. */
  imported: Imported;
  /** By the id of each document that it names: its entry, unless several works share it. */
  sources: Map<number, Source | undefined>;
  /** Each names a PDF that is not attached, and the cause. */
  unattached: string[];
}

/** A file that several entries name is their book's. Without one, nothing says whose a page of it is. */
function ownerAmong(sources: Source[]): Source | undefined {
  const [first, ...others] = new Set(sources);
  if (others.every(({ csl }) => areSameTitle(csl.title ?? '', first?.csl.title ?? ''))) return first;
  const [book, otherBook] = [...new Set(sources)].filter(({ csl }) => csl.type === 'book');
  return otherBook ? undefined : book;
}

const passageOf = ({ text, locator, anchor }: Capture): string =>
  JSON.stringify([text, locatorFields(locator).page, anchor?.fingerprint]);

function withHighlights(imported: Imported, documents: [BroughtDocument, Source][]): Imported {
  const { contents } = imported;
  const [captures, notes, skipped] = [[...contents.captures], [...imported.privateNotes], [...imported.skipped]];
  const [themes, subtopics] = [[...contents.themes], [...contents.subtopics]];
  // Zotero lists the highlights that a file carries among its own.
  const held = new Set(captures.map(passageOf));
  const ids = new Set([...themes, ...subtopics].map(({ id }) => id));
  const isNew = ({ id }: { id: string }): boolean => !ids.has(id) && !!ids.add(id);
  for (const [{ highlights, path }, { id: sourceId, csl }] of documents) {
    if (!highlights) continue;
    const fresh = highlights.contents.captures.filter((capture) => !held.has(passageOf(capture)) && isNew(capture));
    const freshIds = new Set(fresh.map(({ id }) => id));
    captures.push(...fresh.map((capture) => ({ ...capture, sourceId, title: csl.title ?? capture.title })));
    for (const note of highlights.privateNotes)
      if (!note.captureId || freshIds.has(note.captureId)) notes.push(note.captureId ? note : { ...note, sourceId });
    skipped.push(...highlights.skipped.map((line) => `${path}, ${line}`));
    if (fresh.length === 0) continue;
    themes.push(...highlights.contents.themes.filter(isNew).map((theme) => ({ ...theme, order: themes.length })));
    subtopics.push(
      ...highlights.contents.subtopics.filter(isNew).map((each) => ({ ...each, order: subtopics.length })),
    );
  }
  return { ...imported, contents: { ...contents, captures, themes, subtopics }, privateNotes: notes, skipped };
}

/** `path` is the bibliography's own. */
export function attachDocuments(imported: Imported, path: string, documents: BroughtDocument[]): Attached {
  const { attachments = [], contents } = imported;
  const byId = new Map(contents.sources.map((source) => [source.id, source]));
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const files = matchPaths(
    attachments.map((each) => each.path),
    documents,
    folder,
  );
  const named = attachments.map((each) => ({
    path: each.path,
    source: byId.get(each.sourceId) as Source,
    document: files.get(each.path),
  }));

  const attached = new Map<BroughtDocument, Source>();
  const keys = new Map<string, string[]>();
  const unattached: string[] = [];
  for (const [fingerprint, claims] of groupBy(named, ({ document }) => document?.fingerprint)) {
    const owner = fingerprint ? ownerAmong(claims.map(({ source }) => source)) : undefined;
    if (owner && fingerprint) keys.set(owner.id, [...(keys.get(owner.id) ?? owner.keys), fingerprintKey(fingerprint)]);
    for (const { path, source, document } of claims) {
      if (owner && document) attached.set(document, owner);
      const cause = document ? 'is also the file of another work' : 'is missing, or could not be read';
      if (source !== owner && (document || /\.pdf$/i.test(path)))
        unattached.push(`${source.citeKey}: ${path} ${cause}`);
    }
  }
  const sources = contents.sources.map((source) => ({
    ...source,
    keys: [...new Set(keys.get(source.id) ?? source.keys)],
  }));
  return {
    imported: withHighlights({ ...imported, contents: { ...contents, sources } }, [...attached]),
    sources: new Map([...files.values()].map((document) => [document.id, attached.get(document)])),
    unattached,
  };
}
