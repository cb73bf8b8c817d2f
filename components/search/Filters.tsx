import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { NamedOptions, SubtopicOptions } from '@/components/cards/PlaceOptions';
import { useActiveFiling } from '@/components/library/active-filing';
import { filter, narrow } from '@/components/library/feed-state';
import { useQuery } from '@/components/library/use-query';
import { useReadingUrl } from '@/components/library/use-reading-url';
import { Button } from '@/components/ui/Button';
import { isPanelUrl } from '@/lib/browser/tabs';
import { shownUrl } from '@/lib/documents/browser/kinds';
import { pageKey } from '@/lib/model/page-key';
import type { Tagged } from '@/lib/model/tag';
import { WEIGHT_WORDS, WEIGHTS, type Weight } from '@/lib/model/weight';
import { publisherUrl } from '@/lib/sources/store/confirmed-proxies';
import { findCaptures } from '@/lib/store/queries/captures';
import { hasAnyTag, withSourceTags } from '@/lib/store/queries/tags';
import { MoreFilters } from './MoreFilters';
import { TagFilter } from './TagFilter';

/** While it is on, the feed follows the reader from page to page. */
function ThisPageFilter(): JSX.Element | null {
  const tabUrl = useReadingUrl();
  const url = useQuery(async () => publisherUrl(await shownUrl(tabUrl ?? '')), [tabUrl]);
  const key = url ? pageKey(url) : undefined;
  const isOn = filter.value.pageKey !== undefined;

  useEffect(() => {
    if (isOn && key && key !== filter.value.pageKey) narrow({ pageKey: key });
  }, [isOn, key]);

  // The workspace fills its tab, so no page is beside it.
  if (!isPanelUrl(location.href)) return null;
  return (
    <Button aria-pressed={isOn} disabled={!key && !isOn} onClick={() => narrow({ pageKey: isOn ? undefined : key })}>
      This page
    </Button>
  );
}

/** It takes no room until anything has a tag. */
function CaptureTagFilter({ sessionId }: { sessionId: string }): JSX.Element | null {
  const isOffered = useQuery(hasAnyTag, []);
  const { tag } = filter.value;
  const rows = async (): Promise<Tagged[]> => withSourceTags(await findCaptures(sessionId, {}));
  return isOffered || tag ? <TagFilter tag={tag} rows={rows} onPick={(picked) => narrow({ tag: picked })} /> : null;
}

export function Filters(): JSX.Element {
  const activeFiling = useActiveFiling();
  const { themeId, subtopicId, weights } = filter.value;

  // A filter on a theme that is gone, or of another session, would hide everything for no visible reason.
  useEffect(() => {
    if (themeId && !activeFiling.themes.some(({ id }) => id === themeId)) narrow({ themeId: undefined });
    if (subtopicId && !activeFiling.subtopics.some(({ id }) => id === subtopicId)) narrow({ subtopicId: undefined });
  }, [activeFiling, themeId, subtopicId]);

  return (
    <fieldset class="filters" aria-label="Filters">
      <select
        aria-label="Filter by theme"
        value={themeId ?? ''}
        onChange={({ currentTarget }) => narrow({ themeId: currentTarget.value || undefined, subtopicId: undefined })}
      >
        <option value="">{themeId ? 'All themes' : 'Theme'}</option>
        <NamedOptions rows={activeFiling.themes} />
      </select>
      <select
        aria-label="Filter by subtopic"
        value={subtopicId ?? ''}
        onChange={({ currentTarget }) => narrow({ subtopicId: currentTarget.value || undefined })}
      >
        <option value="">{subtopicId ? 'All subtopics' : 'Subtopic'}</option>
        <SubtopicOptions
          filing={{ ...activeFiling, themes: activeFiling.themes.filter(({ id }) => !themeId || id === themeId) }}
        />
      </select>
      <select
        aria-label="Filter by weight"
        value={weights?.[0] ?? ''}
        onChange={({ currentTarget: { value } }) => narrow({ weights: value ? [value as Weight] : undefined })}
      >
        <option value="">{weights ? 'All weights' : 'Weight'}</option>
        {WEIGHTS.map((weight) => (
          <option key={weight} value={weight}>
            {WEIGHT_WORDS[weight]}
          </option>
        ))}
      </select>
      <CaptureTagFilter sessionId={activeFiling.session.id} />
      <ThisPageFilter />
      <MoreFilters />
    </fieldset>
  );
}
