import type { Capture } from '@/lib/model/capture';
import { nameKey } from '@/lib/model/filing';
import { pageKey } from '@/lib/model/page-key';
import type { Source } from '@/lib/model/source';
import { doiUrl, titleOf, whereOf } from '@/lib/sources/citation';
import { yearOf } from '@/lib/sources/dates';
import { writeName } from '@/lib/sources/names';
import { isPractice, noticeLabel } from '@/lib/sources/standing';
import type { BoardDocument } from './document';
import { type Card, isModelCard, speaks } from './plan';

/** A source, whether the library has a record of it, a capture only names it, or the user typed it. */
export interface Work {
  key: string;
  title: string;
  authors?: string;
  year?: string;
  where?: string;
  url?: string;
  /** Such as "Retracted". */
  notice?: string;
}

const DOI = /^(?:doi:\s*|https?:\/\/(?:dx\.)?doi\.org\/)?(10\.\d{4,}\/\S+)$/i;

function linkKey(url: string): string {
  return DOI.exec(url)?.[1]?.toLowerCase() ?? pageKey(url);
}

function recordedWork(source: Source): Work {
  const { id, csl, urls } = source;
  const url = csl.DOI ? doiUrl(csl.DOI) : (csl.URL ?? urls[0]);
  return {
    key: id,
    title: titleOf(source),
    authors: csl.author?.map(writeName).join('; '),
    year: yearOf(csl)?.toString(),
    where: whereOf(csl),
    url,
    notice: noticeLabel(source),
  };
}

/** Checks run at every change, and parsing each source's addresses would be most of their time. */
const records = new WeakMap<Source, [work: Work, keys: (string | undefined)[]]>();

function recordOf(source: Source): [work: Work, keys: (string | undefined)[]] {
  const { DOI: doi, URL: url, title } = source.csl;
  const record = records.get(source) ?? [
    recordedWork(source),
    [...[doi, url, ...source.urls].map((link) => link && linkKey(link)), title && nameKey(title)],
  ];
  records.set(source, record);
  return record;
}

/** Tells which work a card comes from. A typed link or title that the session already has is that same work. */
export function createWorkFinder({ sources, captures, claims }: BoardDocument): (card: Card) => Work | undefined {
  const known = new Map<string, Work>();
  const remember = (work: Work, keys: (string | undefined)[]): Work => {
    for (const key of [work.key, ...keys]) if (key && !known.has(key)) known.set(key, work);
    return work;
  };
  const usedIds = new Set([...captures.values(), ...claims.values()].map(({ sourceId }) => sourceId));
  for (const source of [...sources.values()]
    .filter(({ id }) => usedIds.has(id))
    .sort((a, b) => (a.id < b.id ? -1 : 1))) {
    remember(...recordOf(source));
  }

  function named({ title = '', url = '', ...rest }: Partial<Work>): Work | undefined {
    const key = url.trim() ? linkKey(url.trim()) : nameKey(title);
    if (!key) return undefined;
    return known.get(key) ?? remember({ ...rest, key, title: title.trim() || url, url: url.trim() }, [nameKey(title)]);
  }
  const quoted = (sourceId: string | undefined, { url, title }: Pick<Capture, 'url' | 'title'>): Work | undefined =>
    known.get(sourceId ?? '') ?? named({ url, title });

  return (card) => {
    const { capture, claim, node } = card;
    if (!speaks(card) || isModelCard(card)) return undefined;
    if (card.source && isPractice(card.source)) return undefined;
    if (capture) return quoted(capture.sourceId, capture);
    if (claim) return claim.origin && quoted(claim.sourceId, claim.origin);
    const { text, source, url, authors, year } = node.fields;
    return named({ title: node.kind === 'source' ? text : source, url, authors, year });
  };
}
