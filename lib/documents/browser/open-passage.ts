import { browser } from 'wxt/browser';
import { locatorFields } from '@/lib/model/locator-fields';
import type { Passage } from '@/lib/model/passage';
import { fingerprintKey } from '@/lib/sources/identity';
import { listKeptPdfs } from '@/lib/store/kept-pdfs';
import { getSource } from '@/lib/store/queries/sources';
import { readerUrl } from '../pdf/browser/pdf-reader';
import { passageLink } from '../web/passage-link';

/** Opens a passage in its work: the kept PDF at its page, or its address. Nothing where there is neither. */
export async function passageOpener({
  sourceId,
  text,
  locator,
  modelWritten,
}: Passage): Promise<(() => unknown) | undefined> {
  const source = await getSource(sourceId);
  const kept = (await listKeptPdfs()).find(({ fingerprint }) =>
    source?.keys.includes(fingerprintKey(fingerprint)),
  )?.fingerprint;
  const url = kept
    ? `${readerUrl({ kept })}#page=${locatorFields(locator).page ?? 1}`
    : passageLink({ kind: modelWritten ? 'note' : 'quote', text, locator, url: source?.urls[0] ?? '' });
  return url ? () => browser.tabs.create({ url }) : undefined;
}
