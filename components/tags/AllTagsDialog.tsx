import { useSignal } from '@preact/signals';
import { Check, Pencil, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { filter, narrow, sourcesTag } from '@/components/library/feed-state';
import { useQuery } from '@/components/library/use-query';
import { Button, IconButton } from '@/components/ui/Button';
import { Dialog } from '@/components/ui/Dialog';
import { completeTag } from '@/lib/filing/complete-tag';
import { removeTagEverywhere, renameTag } from '@/lib/filing/store/tags';
import { MAX_TAG_LENGTH } from '@/lib/model/limits';
import { tagKey, tidyTags } from '@/lib/model/tag';
import { commitLong, reverseLong } from '@/lib/store/batches';
import { countTags, everyTagged, type TagCount } from '@/lib/store/queries/tags';
import { counted } from '@/lib/text/excerpt';
import { messageOf } from '@/lib/text/refusal';
import './tags.css';

const MOST_LISTED = 100;

/** `captures` of the `count` are captures, and the rest sources. */
type TagUse = TagCount & { captures: number };

async function tagUses(): Promise<TagUse[]> {
  const [captures, sources] = [await everyTagged('captures'), await everyTagged('sources')];
  const onCaptures = new Map(countTags(captures).map(({ key, count }) => [key, count]));
  return countTags([...captures, ...sources]).map((tag) => ({ ...tag, captures: onCaptures.get(tag.key) ?? 0 }));
}

function whereUsed({ count, captures }: TagUse): string {
  const parts = [captures > 0 && counted(captures, 'capture'), count > captures && counted(count - captures, 'source')];
  return parts.filter(Boolean).join(', ');
}

/** A filter by a tag that is gone would hide everything. */
function moveFilters({ key }: TagUse, to: string | undefined): void {
  if (tagKey(filter.value.tag ?? '') === key) narrow({ tag: to });
  if (tagKey(sourcesTag.value ?? '') === key) sourcesTag.value = to;
}

function NameBox({ name, onDone }: { name: string; onDone(typed: string): void }): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.select();
  }, []);
  const finish = (): void => onDone(box.current?.value ?? name);
  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing || !['Enter', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Enter') finish();
    else onDone(name);
  }
  return (
    <>
      <input
        ref={box}
        class="grow"
        dir="auto"
        aria-label="New name"
        autocomplete="off"
        maxLength={MAX_TAG_LENGTH}
        defaultValue={name}
        onKeyDown={onKeyDown}
      />
      <IconButton icon={Check} label="Save the name" onClick={finish} />
    </>
  );
}

/** It stays open for the next tag, and so has an Undo of its own: nothing outside a dialog can be clicked. */
export function AllTagsDialog(): JSX.Element {
  const tags = useQuery(tagUses, []);
  const findBox = useRef<HTMLInputElement>(null);
  const [text, renamedKey] = [useSignal(''), useSignal('')];
  const outcome = useSignal<{ text: string; groupId?: string; failed?: boolean }>({ text: '' });
  const matching = completeTag(tags ?? [], text.value);
  useLayoutEffect(() => findBox.current?.focus(), []);

  async function report(done: string, work: () => Promise<string | undefined>): Promise<void> {
    findBox.current?.focus();
    outcome.value = { text: 'Working…' };
    outcome.value = await work().then(
      (groupId) => ({ text: done, groupId }),
      (error) => ({ text: messageOf(error), failed: true }),
    );
  }

  async function rename(tag: TagUse, typed: string): Promise<void> {
    renamedKey.value = '';
    if (typed === tag.name) return findBox.current?.focus();
    const [name] = tidyTags([typed]);
    await report(`Renamed “${tag.name}” to “${name}”`, async () => {
      const { groupId } = await commitLong(renameTag(tag.name, typed));
      moveFilters(tag, name);
      return groupId;
    });
  }

  const remove = (tag: TagUse): Promise<void> =>
    report(`Removed “${tag.name}” from ${whereUsed(tag)}`, async () => {
      const { groupId } = await commitLong(removeTagEverywhere(tag.name));
      moveFilters(tag, undefined);
      return groupId;
    });

  const { groupId, failed } = outcome.value;
  const undo = (): Promise<void> => report('Undone', () => reverseLong('undo', groupId).then(() => undefined));
  return (
    <Dialog title="All tags" closeLabel="Done">
      <p class="quiet">A change here is made in every session. Give a tag another’s name to make the two one.</p>
      <input
        ref={findBox}
        dir="auto"
        aria-label="Find a tag"
        placeholder="Find a tag"
        autocomplete="off"
        value={text.value}
        onInput={({ currentTarget }) => (text.value = currentTarget.value)}
      />
      <ul class="plain-list all-tags" aria-label="Tags">
        {matching.slice(0, MOST_LISTED).map((tag) => (
          <li key={tag.key} class="row">
            {tag.key === renamedKey.value ? (
              <NameBox name={tag.name} onDone={(typed) => rename(tag, typed)} />
            ) : (
              <>
                <span class="grow">
                  <bdi>{tag.name}</bdi> <span class="small quiet">{whereUsed(tag)}</span>
                </span>
                <IconButton icon={Pencil} label={`Rename ${tag.name}`} onClick={() => (renamedKey.value = tag.key)} />
                <IconButton icon={Trash2} label={`Remove ${tag.name} everywhere`} once onClick={() => remove(tag)} />
              </>
            )}
          </li>
        ))}
        {tags && matching.length === 0 && (
          <li class="quiet">
            {tags.length > 0 ? 'No tag matches.' : 'No tags yet. Add one with Tags on a capture or a source.'}
          </li>
        )}
        {matching.length > MOST_LISTED && (
          <li class="quiet">Type to find the other {(matching.length - MOST_LISTED).toLocaleString('en')}.</li>
        )}
      </ul>
      <div class="row tags-outcome" role="status">
        <span class={failed ? 'grow problem' : 'grow'}>{outcome.value.text}</span>
        {groupId && (
          <Button look="link" onClick={undo}>
            Undo
          </Button>
        )}
      </div>
    </Dialog>
  );
}
