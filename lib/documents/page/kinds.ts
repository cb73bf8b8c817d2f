// The part of a kind that runs in a site's page. A kind with a reader of its own has none.
import { chatHere, isModelWritten, STREAMING_ATTRIBUTES, siteHere } from '@/lib/documents/chat/page/chat-sites';
import { readChat } from '@/lib/documents/chat/page/read-chat';
import { type ReadTurns, readPageText } from '@/lib/documents/web/page/page-text';
import type { Locator } from '@/lib/model/locator';

interface PageKind {
  isHere(): boolean;
  isModelWritten(range: AbstractRange): boolean;
  wholeText(): ReadTurns;
  /** Of a document that goes on being written: the attributes whose change alone can end a part of it. */
  growth?: { attributes: string[] };
}

const WEB: PageKind = { isHere: () => true, isModelWritten: () => false, wholeText: readPageText };

/** The first that is here reads the page. */
const KINDS: Record<Locator['kind'], PageKind | null> = {
  chat: {
    isHere: () => !!(siteHere() ?? chatHere()),
    isModelWritten,
    wholeText: readChat,
    growth: { attributes: STREAMING_ATTRIBUTES },
  },
  web: WEB,
  pdf: null,
  none: null,
};

export const kindHere = (): PageKind => Object.values(KINDS).find((kind) => kind?.isHere()) ?? WEB;

/** Of every kind, since a page can turn into a chat after it has loaded. */
export const growthAttributes = (): string[] => Object.values(KINDS).flatMap((kind) => kind?.growth?.attributes ?? []);
