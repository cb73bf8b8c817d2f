// The part of a kind that runs in the worker. Only a kind with a reader of its own has one: a site's page is asked
// through its script, and is what remains when no reader answers. A chat's copy is read as any page's is.
import type { Pointing } from '@/lib/browser/pointing';
import type { Tab } from '@/lib/browser/tabs';
import { keepPdfsOfReaders } from '@/lib/documents/pdf/background/keep';
import { answerPdfMenus, createPdfMenus } from '@/lib/documents/pdf/background/menus';
import {
  placeRegionInReader,
  readInBuiltInViewer,
  readInReader,
} from '@/lib/documents/pdf/background/read-pdf-selection';
import { placeRegionOfCopy, readInCopy } from '@/lib/documents/web/background/read-copy-selection';
import type { Quote } from '@/lib/model/capture';
import type { Locator } from '@/lib/model/locator';
import type { Box } from '@/lib/model/region';

/** Each question gives nothing where the tab does not show this kind. */
interface WorkerKind {
  readSelection(tab: Tab, press: Pointing): Promise<{ quote?: Quote } | undefined>;
  /** For a viewer of the browser's own, which no script can read. */
  readFromMenu?(tab: Tab, press: Pointing): Promise<{ quote?: Quote } | undefined>;
  /** The work and the place under a rectangle, as a quote with no words. */
  placeRegion(tab: Tab, box: Box): Promise<Quote | undefined>;
  createMenus?(): void;
  listen?(): void;
}

const KINDS: Record<Locator['kind'], WorkerKind | null> = {
  web: { readSelection: readInCopy, placeRegion: placeRegionOfCopy },
  chat: null,
  pdf: {
    readSelection: readInReader,
    readFromMenu: readInBuiltInViewer,
    placeRegion: placeRegionInReader,
    createMenus: createPdfMenus,
    listen() {
      keepPdfsOfReaders();
      answerPdfMenus();
    },
  },
  none: null,
};

const READERS = Object.values(KINDS).filter((kind) => kind !== null);

/** The answer of the first kind that has one. */
export async function askReaders<Answer>(
  ask: (reader: WorkerKind) => Promise<Answer | undefined>,
): Promise<Answer | undefined> {
  for (const reader of READERS) {
    const answer = await ask(reader);
    if (answer) return answer;
  }
  return undefined;
}

export function createReaderMenus(): void {
  for (const reader of READERS) reader.createMenus?.();
}

export function listenForReaders(): void {
  for (const reader of READERS) reader.listen?.();
}
