import type { Capture } from './capture';
import { hasTag } from './tag';
import type { Weight } from './weight';

/** What narrows the feed, the search, the graph and an export. An absent field narrows nothing. */
export interface CaptureFilter {
  themeId?: string;
  subtopicId?: string;
  sourceId?: string;
  pageKey?: string;
  weights?: Weight[];
  flagged?: true;
  /** In any spelling, on the capture or on its source. */
  tag?: string;
  /** Times as rows store them. `since` is included, and `before` is not. */
  since?: string;
  before?: string;
}

export type Filterable = Pick<
  Capture,
  'themeId' | 'subtopicId' | 'sourceId' | 'pageKey' | 'weight' | 'flagged' | 'tags' | 'createdAt'
>;

/** `tagged` has the ids of the sources with the filter's tag. */
export function matchesFilter(capture: Filterable, filter: CaptureFilter, tagged?: ReadonlySet<string>): boolean {
  return (
    (['themeId', 'subtopicId', 'sourceId', 'pageKey', 'flagged'] as const).every(
      (field) => filter[field] === undefined || filter[field] === capture[field],
    ) &&
    (filter.weights?.includes(capture.weight) ?? true) &&
    (filter.tag === undefined || tagged?.has(capture.sourceId ?? '') || hasTag(capture, filter.tag)) &&
    (filter.since === undefined || capture.createdAt >= filter.since) &&
    (filter.before === undefined || capture.createdAt < filter.before)
  );
}

export function narrowsAnything(filter: CaptureFilter): boolean {
  return Object.values(filter).some((value) => value !== undefined);
}
