import type { SessionContents } from '@/lib/model/session-contents';
import type { Csl, Source } from '@/lib/model/source';
import { oldestFirst } from '@/lib/model/time';
import { titleOf } from './citation';
import { CiteKeys } from './cite-keys';
import { isListed, isPractice } from './standing';

export interface CitedWork {
  source: Source;
  key: string;
  csl: Csl;
}

/** The sources under the keys that every format cites them by, so that a draft and its bibliography agree. */
export function citedWorksOf({ sources }: Pick<SessionContents, 'sources'>): CitedWork[] {
  const keys = new CiteKeys();
  return oldestFirst(sources.filter((source) => !isPractice(source))).map((source) => ({
    source,
    key: keys.claim(source),
    // An entry of the user's that has no title is cited without one.
    csl:
      isListed(source, ['bibliography']) && !source.csl.title ? source.csl : { ...source.csl, title: titleOf(source) },
  }));
}
