import { useSignal } from '@preact/signals';
import { Plus, Tag, X } from 'lucide-preact';
import type { JSX, TargetedInputEvent } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { offerUndo } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { IconButton } from '@/components/ui/Button';
import { type Choice, ChoiceBox } from '@/components/ui/ChoiceBox';
import { isDialogOpen } from '@/components/ui/Dialog';
import { tellFailure } from '@/components/ui/Snackbar';
import { completeTag, type KnownTag, knownTags } from '@/lib/filing/complete-tag';
import { editTags } from '@/lib/filing/store/tags';
import { hasEndOfTag, splitTags, type TagEdit, type TaggedTable, tagKey, tagsProblem, tidyTags } from '@/lib/model/tag';
import { commitInBatches, inBatches } from '@/lib/store/batches';
import { countTags, getTagged, tagSpellings } from '@/lib/store/queries/tags';
import { counted } from '@/lib/text/excerpt';
import { messageOf } from '@/lib/text/refusal';
import '@/components/cards/tag-chips.css';
import './tags.css';

export interface TagSubject {
  table: TaggedTable;
  ids: string[];
}

/** So few that the list never scrolls, and a new tag is in sight at its end. */
const MOST_OFFERED = 7;

/** The tags of the same kind of row come first, since imports give sources keywords by the thousand. */
function useKnownTags(table: TaggedTable): KnownTag[] {
  const own = useQuery(() => tagSpellings(table), [table]);
  const others = useQuery(() => tagSpellings(table === 'captures' ? 'sources' : 'captures'), [table]);
  return useMemo(() => knownTags([...(own ?? []), ...(others ?? [])]), [own, others]);
}

async function save({ table, ids }: TagSubject, edit: TagEdit): Promise<void> {
  const commands = inBatches(ids, (batch) => editTags(table, batch, edit));
  const { groupId } = await commitInBatches(commands, { label: commands[0]?.label, allOrNothing: true });
  // The field shows what one row has gained, and a dialog would be in the way of Undo.
  if ((edit.add && ids.length === 1) || isDialogOpen()) return;
  const many = counted(ids.length, table === 'captures' ? 'capture' : 'source');
  offerUndo(edit.add ? `Tagged ${many}` : `Removed the tag “${edit.remove}”`, groupId);
}

/** The tags of one row or many, with a box that completes the next. Each change is saved as it is made. */
export function TagField(subject: TagSubject): JSX.Element {
  const { table, ids } = subject;
  const box = useRef<HTMLInputElement>(null);
  const [text, problem] = [useSignal(''), useSignal('')];
  const rows = useQuery(() => getTagged(table, ids), [table, ids.join()]) ?? [];
  const held = useMemo(() => countTags(rows), [rows]);
  const known = useKnownTags(table);

  const onAll = new Set(held.flatMap(({ key, count }) => (count === rows.length ? key : [])));
  const [typed] = tidyTags([text.value]);
  const typedKey = tagKey(typed ?? '');
  const offered = completeTag(known, typedKey)
    .filter(({ key }) => key === typedKey || !onAll.has(key))
    .slice(0, MOST_OFFERED);
  const choices = offered.map(({ name }) => choiceOf(name));
  if (typed && offered[0]?.key !== typedKey) choices.push(choiceOf(typed, true));
  const likeliest = offered[0]?.key.startsWith(typedKey) ? 0 : choices.length - 1;

  function choiceOf(name: string, isNew = false): Choice {
    const words = <bdi>{name}</bdi>;
    return {
      key: tagKey(name),
      content: (
        <>
          {isNew ? <Plus aria-hidden /> : <Tag aria-hidden />}
          <span class="grow truncate">{isNew ? <>New tag “{words}”</> : words}</span>
        </>
      ),
      pick: () => addTags([name]),
    };
  }

  function change(edit: TagEdit): void {
    problem.value = '';
    save(subject, edit).catch((error) => (box.current ? (problem.value = messageOf(error)) : tellFailure(error)));
  }

  /** A tag that the library has keeps its spelling. */
  function addTags(names: string[]): void {
    problem.value = tagsProblem(names)?.concat('.') ?? '';
    if (problem.value) return;
    text.value = '';
    const spelt = (name: string, wanted = tagKey(name)): string =>
      known.find(({ key }) => key === wanted)?.name ?? name;
    if (names.length > 0) change({ add: names.map((name) => spelt(name)) });
  }

  // What was typed counts when the field is closed by a click elsewhere.
  const finish = useRef(addTags);
  finish.current = addTags;
  useEffect(() => () => finish.current(splitTags(text.peek())), []);

  function onType({ currentTarget, isComposing }: TargetedInputEvent<HTMLInputElement>): void {
    problem.value = '';
    if (isComposing || !hasEndOfTag(text.value)) return;
    addTags(splitTags(text.value));
    currentTarget.value = text.value;
  }

  return (
    <div class="tag-field">
      <ChoiceBox
        label="Add a tag"
        listLabel="Tags to add"
        {...{ text, choices }}
        likeliest={typed ? likeliest : -1}
        fieldRef={box}
        onInput={onType}
        onEscape={() => (text.value = '')}
      >
        {problem.value && (
          <p class="problem small" role="alert">
            {problem}
          </p>
        )}
        <div aria-live="polite">
          {held.length > 0 && (
            <ul class="tag-chips plain-list" aria-label="Tags given">
              {held.map(({ name, key, count }) => (
                <li key={key} class="tag-chip">
                  <bdi class="truncate">{name}</bdi>
                  {count < rows.length && <span class="quiet">{`${count} of ${rows.length}`}</span>}
                  <IconButton
                    icon={X}
                    label={`Remove the tag ${name}`}
                    onClick={() => {
                      box.current?.focus();
                      change({ remove: [name] });
                    }}
                  />
                </li>
              ))}
            </ul>
          )}
        </div>
      </ChoiceBox>
    </div>
  );
}
