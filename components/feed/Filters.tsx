import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { subtopicsOf } from '@/lib/model/filing';
import { WEIGHT_WORDS, WEIGHTS, type Weight } from '@/lib/model/weight';
import { ThisPageFilter } from '../highlights/ThisPageFilter';
import { useDesk } from '../library/desk';
import { filter, narrow } from './feed-state';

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
        <option value="">All themes</option>
        {desk.themes.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <select
        aria-label="Filter by subtopic"
        value={subtopicId ?? ''}
        onChange={({ currentTarget }) => narrow({ subtopicId: currentTarget.value || undefined })}
      >
        <option value="">All subtopics</option>
        {desk.themes
          .filter(({ id }) => !themeId || id === themeId)
          .map((theme) => (
            <optgroup key={theme.id} label={theme.name}>
              {subtopicsOf(desk, theme.id).map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </optgroup>
          ))}
      </select>
      <select
        aria-label="Filter by weight"
        value={weights?.[0] ?? ''}
        onChange={({ currentTarget: { value } }) => narrow({ weights: value ? [value as Weight] : undefined })}
      >
        <option value="">All weights</option>
        {WEIGHTS.map((weight) => (
          <option key={weight} value={weight}>
            {WEIGHT_WORDS[weight]}
          </option>
        ))}
      </select>
      <ThisPageFilter />
    </fieldset>
  );
}
