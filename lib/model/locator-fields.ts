// Files and other programs give a place as loose fields with no tag. Here they become a locator, and a locator them.
import type { Anchor } from './anchor';
import { chatbotAt } from './chatbots';
import type { Locator } from './locator';

export interface LocatorFields {
  page?: number;
  lastPage?: number;
  pageLabel?: string;
  frameUrl?: string;
}

/** The locator of words of which only the address is known, if that. */
export function locatorAt(url: string, frameUrl?: string): Locator {
  if (!url && frameUrl === undefined) return { kind: 'none' };
  return { kind: chatbotAt(url) ? 'chat' : 'web', ...(frameUrl !== undefined && { frameUrl }) };
}

/** Every field that has a value is kept, so `locatorFields` gives back the same ones. */
export function locatorFrom(
  { page, lastPage, pageLabel, frameUrl }: LocatorFields,
  { url, anchor }: { url: string; anchor?: Anchor },
): Locator {
  const pages = { ...(page && { page }), ...(lastPage && { lastPage }), ...(pageLabel !== undefined && { pageLabel }) };
  const byAddress = locatorAt(url, frameUrl);
  const isPdf = anchor?.pages || ((page || lastPage) && byAddress.kind !== 'none');
  return { ...byAddress, ...pages, ...(isPdf && { kind: 'pdf' }) };
}

export function locatorFields(locator: Locator): LocatorFields {
  switch (locator.kind) {
    case 'web':
    case 'chat':
    case 'pdf':
    case 'none': {
      const { kind, ...fields } = locator;
      return fields;
    }
  }
}
