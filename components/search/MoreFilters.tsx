import { ListFilter } from 'lucide-preact';
import type { JSX } from 'preact';
import { NamedOptions } from '@/components/cards/PlaceOptions';
import { useActiveFiling } from '@/components/library/active-filing';
import { filter, narrow } from '@/components/library/feed-state';
import { useQuery } from '@/components/library/use-query';
import { Button, IconButton } from '@/components/ui/Button';
import { Popover } from '@/components/ui/Popover';
import { sourceChoices } from '@/lib/store/queries/sources';

/** The start of a day where the user is, so many days after the one in a date field. */
function dayStart(day: string, daysLater: number): string | undefined {
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + daysLater);
  return Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}

/** Swedish writes a date as a date field takes it. */
function dayOf(time: string | undefined, offsetMs: number): string {
  return time ? new Date(Date.parse(time) + offsetMs).toLocaleDateString('sv') : '';
}

function Fields({ close }: { close(): void }): JSX.Element {
  const sessionId = useActiveFiling().session.id;
  const sources = useQuery(() => sourceChoices(sessionId), [sessionId]);
  const { flagged, sourceId, since, before } = filter.value;
  return (
    <div class="stack">
      <label class="row">
        <input type="checkbox" checked={!!flagged} onChange={() => narrow({ flagged: flagged ? undefined : true })} />
        Flagged only
      </label>
      <label class="field">
        Source
        <select
          value={sourceId ?? ''}
          onChange={({ currentTarget }) => narrow({ sourceId: currentTarget.value || undefined })}
        >
          <option value="">All sources</option>
          <NamedOptions rows={sources ?? []} />
        </select>
      </label>
      <div class="row">
        <label class="field grow">
          From
          <input
            type="date"
            defaultValue={dayOf(since, 0)}
            onChange={({ currentTarget }) => narrow({ since: dayStart(currentTarget.value, 0) })}
          />
        </label>
        <label class="field grow">
          To
          <input
            type="date"
            defaultValue={dayOf(before, -1)}
            onChange={({ currentTarget }) => narrow({ before: dayStart(currentTarget.value, 1) })}
          />
        </label>
      </div>
      <Button
        onClick={() => {
          filter.value = {};
          close();
        }}
      >
        Clear all filters
      </Button>
    </div>
  );
}

export function MoreFilters(): JSX.Element {
  const { flagged, sourceId, since, before } = filter.value;
  const isNarrowing = !!(flagged || sourceId || since || before);
  return (
    <Popover
      label="More filters"
      class="more-filters"
      trigger={(props) => <IconButton icon={ListFilter} label="More filters" aria-pressed={isNarrowing} {...props} />}
    >
      {(close) => <Fields close={close} />}
    </Popover>
  );
}
