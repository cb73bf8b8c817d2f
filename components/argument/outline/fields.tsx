import { batch } from '@preact/signals';
import type { JSX } from 'preact';
import { perform } from '@/components/library/perform';
import { useTypedText } from '@/components/ui/use-typed-text';
import { setField } from '@/lib/argument/board/node-edits';
import { remarkLabels } from '@/lib/argument/board/outline';
import type { CardRow } from '@/lib/argument/board/outline-rows';
import { type Card, cardName } from '@/lib/argument/board/plan';
import { removeTyped } from '@/lib/argument/board/point-edits';
import { rewordClaim } from '@/lib/argument/store/claims';
import { MAX_QUOTE_LENGTH } from '@/lib/model/limits';
import { mergeText, type TextEdit } from '@/lib/text/merge-text';
import { useOutline } from './outline-state';

interface Props {
  row: CardRow;
  name: string;
  label: string;
  placeholder?: string;
}

/** One of a card's texts, written in place. Each save is one step of Undo. */
export function OutlineField({ row, name, label, placeholder }: Props): JSX.Element {
  const state = useOutline();
  const { key, card } = row;
  const isMain = name === 'text';
  const isUnsaved = isMain && state.draft.value?.id === card.id && !state.stored.value.plan.cards.has(card.id);
  const draft = isUnsaved ? state.draft.value : undefined;
  const wordsOf = ({ text, node }: Card): string => (isMain ? text : (node.fields[name] ?? ''));
  const latest = (): Card | undefined => state.stored.peek().plan.cards.get(card.id);

  async function save(edit: TextEdit): Promise<string> {
    const current = latest();
    const isEmpty = !edit.text.trim();
    if (current && isEmpty && isMain && (row.kind === 'point' || row.kind === 'loose')) {
      await state.apply(removeTyped(state.stored.peek(), current), `${cardName(card)} deleted`);
    } else if (current) {
      const text = mergeText(edit, wordsOf(current));
      const { changes } = setField(current, name, text);
      if (text !== wordsOf(current)) await state.saveWords({ label: `Edit ${label.toLowerCase()}`, changes });
    } else if (draft && !isEmpty) {
      await state.saveDraft(draft, edit.text);
    } else if (!draft && card.claim && isMain) {
      // It was deleted elsewhere meanwhile, and the words join it in the trash.
      await perform(rewordClaim(card.id, edit.text, edit.base));
    }
    const stored = latest();
    return stored ? wordsOf(stored) : edit.text;
  }

  // Emptied words are saved only once they are left, or their row could vanish under the cursor.
  const field = useTypedText(draft ? '' : wordsOf(card), save, (typed) => typed.trim() !== '');

  const isEmptyDraft = (): boolean => !!draft && !field.ref.current?.value.trim();

  function onBlur(): void {
    // A look at another window is no end of writing.
    const isLeft = document.activeElement !== field.ref.current;
    batch(() => {
      void field.onBlur();
      const writing = state.writing.peek();
      if (isLeft && writing?.key === key && writing.field === name) state.writing.value = undefined;
      if (isLeft && isEmptyDraft() && state.draft.peek() === draft) state.draft.value = undefined;
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const isDone = event.key === 'Escape' || (event.key === 'Enter' && !event.shiftKey);
    if (!isDone || event.isComposing) return;
    event.preventDefault();
    if (!isEmptyDraft()) state.goTo(key);
    else if (draft?.fromKey && state.rowAt(draft.fromKey)) state.goTo(draft.fromKey);
    else state.leave(row);
    field.ref.current?.blur();
  }

  return (
    <textarea
      {...field}
      {...{ name, placeholder, onBlur, onKeyDown }}
      class="outline-field"
      aria-label={label}
      rows={1}
      dir="auto"
      maxLength={MAX_QUOTE_LENGTH}
      onFocus={() => (state.writing.value = { key, field: name })}
    />
  );
}

const PLACEHOLDERS: Record<string, string> = {
  comment: 'This goes into every export',
  answer: 'Your answer, or drag a quote onto the objection',
};

/** All else that the user has written on a card. `open` is shown although it is empty. */
export function Remarks({ row, open }: { row: CardRow; open?: string }): JSX.Element {
  const { fields } = row.card.node;
  return (
    <>
      {remarkLabels(row.card)
        .filter(([name]) => name === open || fields[name]?.trim())
        .map(([name, label]) => (
          <div key={name} class="outline-remark">
            <span class="outline-label" aria-hidden>
              {label}
            </span>
            <OutlineField {...{ row, name, label }} placeholder={PLACEHOLDERS[name]} />
          </div>
        ))}
    </>
  );
}
