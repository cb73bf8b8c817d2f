import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { activeTabId } from '@/components/library/feature';
import { filter, narrow } from '@/components/library/feed-state';
import { shownClauses } from '@/components/library/search-state';
import { closeDialog } from '@/components/ui/Dialog';
import { isPanelUrl } from '@/lib/browser/tabs';
import type { Capture } from '@/lib/model/capture';
import { tagKey } from '@/lib/model/tag';
import { asksForTag } from '@/lib/text/search/query';
import { Marked, marksIn } from './Marked';
import './tag-chips.css';

/** An imported record can have a hundred keywords. */
const FIRST_SHOWN = 8;

interface Props {
  tags?: string[];
  /** The tag that the list is filtered by. A click on it picks none. */
  chosen?: string;
  onPick(tag: string | undefined): void;
}

export function TagChips({ tags, chosen, onPick }: Props): JSX.Element | null {
  const showsAll = useSignal(false);
  if (!tags) return null;
  const isChosen = (tag: string): boolean => chosen !== undefined && tagKey(tag) === tagKey(chosen);
  const isAsked = (tag: string): boolean => shownClauses.value.some((clause) => asksForTag(clause, tag));
  const shown = tags.filter(
    (tag, index) => showsAll.value || index < FIRST_SHOWN || isChosen(tag) || isAsked(tag) || marksIn(tag).length > 0,
  );
  return (
    <fieldset class="tag-chips" aria-label="Tags">
      {shown.map((tag) => (
        <button
          key={tag}
          type="button"
          class="tag-chip"
          title={isChosen(tag) ? 'Stop filtering by this tag' : `Filter by the tag “${tag}”`}
          aria-pressed={isChosen(tag)}
          onClick={() => onPick(isChosen(tag) ? undefined : tag)}
        >
          <bdi class="truncate">{isAsked(tag) ? <mark>{tag}</mark> : <Marked text={tag} />}</bdi>
        </button>
      ))}
      {(showsAll.value || shown.length < tags.length) && (
        <button type="button" class="tag-chip more" onClick={() => (showsAll.value = !showsAll.value)}>
          {showsAll.value ? 'Show fewer' : `${tags.length - shown.length} more`}
        </button>
      )}
    </fieldset>
  );
}

function filterFeed(tag: string | undefined): void {
  narrow({ tag });
  if (tag === undefined) return;
  closeDialog();
  if (isPanelUrl(location.href)) activeTabId.value = 'feed';
  else location.hash = '#feed';
}

/** A click shows the feed's captures with that tag, wherever the card is. */
export function CaptureTags({ capture }: { capture: Capture }): JSX.Element {
  return <TagChips tags={capture.tags} chosen={filter.value.tag} onPick={filterFeed} />;
}
