import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useTypedText } from '@/components/ui/use-typed-text';
import { KINDS } from '@/lib/argument/board/kinds';
import { setField } from '@/lib/argument/board/node-edits';
import type { Card } from '@/lib/argument/board/plan';
import { isPhase, typedCount, typedExclusion } from '@/lib/argument/board/prisma';
import type { Placed } from '@/lib/argument/board/scene';
import { mergeText } from '@/lib/text/merge-text';
import { useBoard } from './board-state';

function labelsOf({ card, section }: Placed, isObjection: boolean): Record<string, string> {
  const { kind, live } = card.node;
  if (isPhase(card))
    return { text: 'Title', count: 'Count, if you counted elsewhere', exclusions: 'Exclusions counted elsewhere' };
  const comment = { comment: 'Comment, for the outline' };
  const typed = { ...KINDS[kind].fields, ...(card.node.fields.comment !== undefined && comment) };
  if (kind === 'section') return live ? {} : typed;
  return {
    ...(live ? comment : typed),
    ...((isObjection || card.node.fields.answer) && kind !== 'question' && { answer: 'Your answer' }),
    ...(((section && isPhase(section.card)) || card.node.fields.excluded) && { excluded: 'Excluded, because' }),
  };
}

const HINTS: Record<string, string> = { exclusions: 'Duplicates: 12' };

function problemWith(name: string, value: string): string | undefined {
  if (name === 'count' && value.trim() && typedCount(value) === undefined) return 'Type a whole number.';
  const isUnread = (line: string): boolean => !!line.trim() && !typedExclusion(line);
  return name === 'exclusions' && value.split('\n').some(isUnread)
    ? 'Write each line as a reason, a colon and a number.'
    : undefined;
}

function Field({
  card,
  name,
  label,
  isFirst,
}: {
  card: Card;
  name: string;
  label: string;
  isFirst: boolean;
}): JSX.Element {
  const board = useBoard();
  const wordsOf = ({ text, node }: Card): string => (name === 'text' ? text : (node.fields[name] ?? ''));
  const value = wordsOf(card);
  // Each save is one step of Undo.
  const field = useTypedText(value, async (edit) => {
    const current = board.plan.peek().cards.get(card.id);
    if (!current) return edit.text;
    await board.saveWords(setField(current, name, mergeText(edit, wordsOf(current))));
    return wordsOf(board.plan.peek().cards.get(card.id) ?? current);
  });

  useLayoutEffect(() => {
    if (!isFirst || board.writingId.value !== card.id) return;
    field.ref.current?.focus();
    board.writingId.value = undefined;
  }, [board.writingId.value]);

  const problem = problemWith(name, value);
  return (
    <label class="field">
      <span class="quiet small">{name === 'text' ? (card.node.label ?? label) : label}</span>
      <textarea
        {...field}
        rows={1}
        dir="auto"
        class={name === 'text' && card.node.kind !== 'section' ? 'board-main-field' : undefined}
        placeholder={name === 'text' ? (card.node.hint ?? KINDS[card.node.kind].hint) : HINTS[name]}
      />
      {problem && <span class="problem small">{problem}</span>}
    </label>
  );
}

export function NodeFields({ placed }: { placed: Placed }): JSX.Element {
  const { card } = placed;
  const isObjection = useBoard().plan.value.links.some(
    ({ fromId, type }) => fromId === card.id && (type === 'rebuts' || type === 'contradicts'),
  );
  return (
    <>
      {Object.entries(labelsOf(placed, isObjection)).map(([name, label], index) => (
        <Field key={`${card.id}/${name}`} {...{ card, name, label }} isFirst={index === 0} />
      ))}
    </>
  );
}
