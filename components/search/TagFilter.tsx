import { useSignal } from '@preact/signals';
import { Tag, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { useQuery } from '@/components/library/use-query';
import { openAllTags } from '@/components/tags/tag-editors';
import { Button, IconButton } from '@/components/ui/Button';
import { ChoiceBox } from '@/components/ui/ChoiceBox';
import { Popover } from '@/components/ui/Popover';
import { completeTag } from '@/lib/filing/complete-tag';
import type { Tagged } from '@/lib/model/tag';
import { countTags } from '@/lib/store/queries/tags';
import './tag-filter.css';

const MOST_LISTED = 100;

interface Props {
  tag: string | undefined;
  /** The rows whose tags are offered. They are read only while the list is open. */
  rows(): Promise<Tagged[]>;
  onPick(tag: string | undefined): void;
}

function TagChoices({ rows, onPick, close }: Omit<Props, 'tag'> & { close(): void }): JSX.Element {
  const text = useSignal('');
  const read = useQuery(rows, []);
  const tags = useMemo(() => countTags(read ?? []), [read]);
  const choices = completeTag(tags, text.value)
    .slice(0, MOST_LISTED)
    .map(({ name, key, count }) => ({
      key,
      content: (
        <>
          <bdi class="grow truncate">{name}</bdi> <span class="small quiet">{count.toLocaleString('en')}</span>
        </>
      ),
      pick() {
        close();
        onPick(name);
      },
    }));
  return (
    <>
      <ChoiceBox label="Find a tag" listLabel="Tags" text={text} choices={choices} />
      {read && choices.length === 0 && (
        <p class="quiet">{tags.length > 0 ? 'No tag matches.' : 'Nothing here has a tag.'}</p>
      )}
      <Button
        look="link"
        onClick={() => {
          close();
          return openAllTags();
        }}
      >
        Rename or remove tags…
      </Button>
    </>
  );
}

export function TagFilter({ tag, rows, onPick }: Props): JSX.Element {
  return (
    <span class="tag-filter" data-on={tag !== undefined || undefined}>
      <Popover
        label="Filter by tag"
        class="tag-choices"
        trigger={(props) => (
          <Button
            look="ghost"
            icon={Tag}
            title="Filter by tag"
            aria-label={tag ? `Filter by tag: ${tag}` : 'Filter by tag'}
            {...props}
          >
            <bdi class="truncate">{tag ?? 'Tag'}</bdi>
          </Button>
        )}
      >
        {(close) => <TagChoices {...{ rows, onPick, close }} />}
      </Popover>
      {tag !== undefined && (
        <IconButton
          icon={X}
          label="Stop filtering by tag"
          onClick={({ currentTarget }) => {
            currentTarget.parentElement?.querySelector('button')?.focus();
            onPick(undefined);
          }}
        />
      )}
    </span>
  );
}
