import type { Capture } from '../capture';
import type { Claim } from '../claim';
import type { Passage } from '../passage';

/** A text of the library that a quotation may come from. */
export interface Original {
  id: string;
  kind: 'capture' | 'passage' | 'claim';
  text: string;
  modelWritten: boolean;
  sourceId?: string;
}

/**
 * A note is the user's own wording, and so is their turn in a chat, which may hold the very draft that is being checked.
 * Neither is a source's words. Captures come first, so that one is named wherever one fits.
 */
export function originalsOf(captures: Capture[], passages: Passage[] = [], claims: Claim[] = []): Original[] {
  const original =
    (kind: Original['kind']) =>
    ({ id, text, modelWritten, sourceId }: Capture | Passage): Original => ({ id, kind, text, modelWritten, sourceId });
  return [
    ...captures.filter(({ kind, modelWritten }) => kind === 'quote' || modelWritten).map(original('capture')),
    ...passages.filter(({ kind, modelWritten }) => kind === 'chunk' || modelWritten).map(original('passage')),
    // Only the selection that a claim was made from, and not its rewording.
    ...claims.flatMap(({ id, origin, sourceId }) =>
      origin ? { id, kind: 'claim' as const, text: origin.text, modelWritten: !!origin.modelWritten, sourceId } : [],
    ),
  ];
}
