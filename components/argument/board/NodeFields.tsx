import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { KINDS } from '@/lib/argument/board/kinds';
import { setField } from '@/lib/argument/board/node-edits';
import type { Card } from '@/lib/argument/board/plan';
import { isPhase, typedCount, typedExclusion } from '@/lib/argument/board/prisma';
import type { Placed } from '@/lib/argument/board/scene';
import { useBoard } from './board-state';

/** A pause in typing saves, and is one step of Undo. */
const PAUSE_MS = 500;

function labelsOf({ card, section }: Placed, isObjection: boolean): Record<string, string> {
  const { kind, live } = card.node;
  if (isPhase(card))
    return { text: 'Title', count: 'Count, if you counted elsewhere', exclusions: 'Exclusions counted elsewhere' };
  if (kind === 'section') return live ? {} : KINDS.section.fields;
  return {
    ...(live ? { comment: 'Comment, for the outline' } : KINDS[kind].fields),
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
  const box = useRef<HTMLTextAreaElement>(null);
  const unsaved = useRef<{ text: string; timer: ReturnType<typeof setTimeout> } | undefined>(undefined);
  const value = name === 'text' ? card.text : (card.node.fields[name] ?? '');

  function save(): void {
    const [typed, current] = [unsaved.current, board.plan.peek().cards.get(card.id)];
    clearTimeout(typed?.timer);
    unsaved.current = undefined;
    if (typed && current) void board.edit(() => setField(current, name, typed.text));
  }

  useLayoutEffect(() => {
    if (box.current && !unsaved.current && box.current.value !== value) box.current.value = value;
  }, [value]);
  useLayoutEffect(() => {
    if (!isFirst || board.writingId.value !== card.id) return;
    box.current?.focus();
    board.writingId.value = undefined;
  }, [board.writingId.value]);
  useLayoutEffect(() => {
    addEventListener('pagehide', save);
    return () => {
      removeEventListener('pagehide', save);
      save();
    };
  }, []);

  const problem = problemWith(name, value);
  return (
    <label class="field">
      <span class="quiet small">{name === 'text' ? (card.node.label ?? label) : label}</span>
      <textarea
        ref={box}
        rows={1}
        dir="auto"
        class={name === 'text' && card.node.kind !== 'section' ? 'board-main-field' : undefined}
        placeholder={name === 'text' ? (card.node.hint ?? KINDS[card.node.kind].hint) : HINTS[name]}
        onBlur={save}
        onInput={({ currentTarget }) => {
          clearTimeout(unsaved.current?.timer);
          unsaved.current = { text: currentTarget.value, timer: setTimeout(save, PAUSE_MS) };
        }}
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
