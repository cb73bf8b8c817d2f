import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { WEIGHT_WORDS, WEIGHTS, type Weight } from '@/lib/model/weight';
import { NamedOptions, SubtopicOptions } from '../filing/PlaceOptions';
import { ThisPageFilter } from '../highlights/ThisPageFilter';
import { useDesk } from '../library/desk';
import { filter, narrow } from './feed-state';
import { MoreFilters } from './MoreFilters';

export function Filters(): JSX.Element {
  const desk = useDesk();
  const { themeId, subtopicId, weights } = filter.value;

  // A filter on a theme that is gone, or of another session, would hide everything for no visible reason.
  useEffect(() => {
    if (themeId && !desk.themes.some(({ id }) => id === themeId)) narrow({ themeId: undefined });
    if (subtopicId && !desk.subtopics.some(({ id }) => id === subtopicId)) narrow({ subtopicId: undefined });
  }, [desk, themeId, subtopicId]);

  return (
    <fieldset class="filters" aria-label="Filters">
      <select
        aria-label="Filter by theme"
        value={themeId ?? ''}
        onChange={({ currentTarget }) => narrow({ themeId: currentTarget.value || undefined, subtopicId: undefined })}
      >
        <option value="">{themeId ? 'All themes' : 'Theme'}</option>
        <NamedOptions rows={desk.themes} />
      </select>
      <select
        aria-label="Filter by subtopic"
        value={subtopicId ?? ''}
        onChange={({ currentTarget }) => narrow({ subtopicId: currentTarget.value || undefined })}
      >
        <option value="">{subtopicId ? 'All subtopics' : 'Subtopic'}</option>
        <SubtopicOptions filing={{ ...desk, themes: desk.themes.filter(({ id }) => !themeId || id === themeId) }} />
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
      <ThisPageFilter />
      <MoreFilters />
    </fieldset>
  );
}
