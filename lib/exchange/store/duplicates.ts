import type { Capture } from '@/lib/model/capture';
import { locatorFields } from '@/lib/model/locator-fields';

/** Tools keep different lengths of context, but agree on its last few letters. */
const PREFIX_LENGTH = 12;

/** An imported quote can gain spaces once its page has been seen. */
const unspaced = (text: string): string => text.replaceAll(' ', '');

/** A note can be reworded, so it is known by its time. A quote never is. */
const rowKey = (id: string, { kind, text, createdAt }: Capture): string =>
  `${id}\n${kind === 'quote' ? unspaced(text) : createdAt}`;

const copyKey = ({ text, createdAt, pageKey }: Capture): string => JSON.stringify([text, createdAt, pageKey]);

function passageKey({ text, pageKey, title, locator, anchor }: Capture): string {
  const { page, pageLabel } = locatorFields(locator);
  const prefix = page ? '' : (anchor?.prefix ?? '').replace(/\s/g, '').slice(-PREFIX_LENGTH);
  return JSON.stringify([unspaced(text), anchor?.fingerprint ?? (pageKey || title), page ?? pageLabel, prefix]);
}

/** By the id of each incoming capture that a session has already: its id there. */
export function findDuplicates(incoming: Capture[], present: Capture[]): Map<string, string> {
  const ids = new Map<string, string>();
  for (const capture of present) {
    const keys = [rowKey(capture.id, capture), rowKey(capture.importedId ?? capture.id, capture)];
    for (const key of capture.kind === 'quote' ? [...keys, copyKey(capture), passageKey(capture)] : keys) {
      ids.set(key, capture.id);
    }
  }
  const duplicates = new Map<string, string>();
  for (const capture of present.length > 0 ? incoming : []) {
    // A passage that comes with a weight may be filed a second time on purpose. An unrated one adds nothing.
    const duplicateId =
      ids.get(rowKey(capture.id, capture)) ??
      ids.get(copyKey(capture)) ??
      (capture.weight === 'neutral' ? ids.get(passageKey(capture)) : undefined);
    if (duplicateId) duplicates.set(capture.id, duplicateId);
  }
  return duplicates;
}
