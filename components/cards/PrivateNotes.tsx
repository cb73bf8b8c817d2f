import { signal } from '@preact/signals';
import { Lock } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { useQuery } from '@/components/library/use-query';
import { Dialog } from '@/components/ui/Dialog';
import { useTypedText } from '@/components/ui/use-typed-text';
import { sendMessage } from '@/lib/browser/messages';
import type { Capture } from '@/lib/model/capture';
import { newId } from '@/lib/model/ids';
import type { NoteSubject } from '@/lib/model/note';
import { privateNotesOn } from '@/lib/store/queries/notes';
import { ShortQuote } from './ShortQuote';
import './notes.css';

const editing = signal<{ subjectId: string; newNoteId: string } | null>(null);

const idOf = (subject: NoteSubject): string => ('captureId' in subject ? subject.captureId : subject.sourceId);

/** Puts the cursor in the subject's note, which is started if it has none. */
export function editPrivateNote(subject: NoteSubject): void {
  editing.value = { subjectId: idOf(subject), newNoteId: newId('note') };
}

let lastSave: Promise<unknown> = Promise.resolve();

/** A click that leaves a note starts to save it. Work on that note waits for this, or it would miss the last words. */
export const whenNotesSaved = (): Promise<unknown> => lastSave;

interface FieldProps {
  id: string;
  subject: NoteSubject;
  text: string;
  takesFocus: boolean;
}

function NoteField({ id, subject, text, takesFocus }: FieldProps): JSX.Element {
  // One visit to the field is one step of Undo, however often it is saved.
  const groupId = useRef(newId('step'));
  const field = useTypedText(
    text,
    (edit) => {
      const saving = sendMessage('savePrivateNote', { ...edit, id, subject, groupId: groupId.current });
      lastSave = Promise.allSettled([saving]);
      return saving;
    },
    // An emptied note is deleted only once it is left, or the field would vanish under the cursor.
    (typed) => typed.trim() !== '',
  );
  useEffect(() => (takesFocus ? field.ref.current?.focus() : undefined), [takesFocus]);

  return (
    <label class="private-note row" title="Private note. It never reaches a model or another program.">
      <Lock aria-hidden />
      <textarea
        {...field}
        class="grow"
        aria-label="Private note"
        placeholder="Only you will see this"
        dir="auto"
        onKeyDown={({ key, currentTarget }) => key === 'Escape' && currentTarget.blur()}
        onBlur={async () => {
          await field.onBlur();
          groupId.current = newId('step');
          if (editing.value?.subjectId === idOf(subject)) editing.value = null;
        }}
      />
    </label>
  );
}

interface Props {
  subject: NoteSubject;
  isOpen?: boolean;
  /** Shown after the notes, where there are any. */
  children?: ComponentChildren;
}

/** The user's own remarks on a capture or source, edited in place. Unless it `isOpen`, it shows nothing until there is one. */
export function PrivateNotes({ subject, isOpen, children }: Props): JSX.Element {
  const notes = useQuery(() => privateNotesOn(subject), [idOf(subject)]);
  const lasting = useMemo(() => (isOpen ? { newNoteId: newId('note') } : undefined), [isOpen]);
  const edit = editing.value?.subjectId === idOf(subject) ? editing.value : lasting;
  const shown = edit && notes?.length === 0 ? [{ id: edit.newNoteId, text: '' }] : (notes ?? []);
  return (
    <>
      {shown.map(({ id, text }, index) => (
        <NoteField key={id} id={id} subject={subject} text={text} takesFocus={!!edit && index === 0} />
      ))}
      {shown.length > 0 && children}
    </>
  );
}

/** For a capture whose card is not on screen. */
export function NoteDialog({ capture }: { capture: Capture }): JSX.Element {
  return (
    <Dialog title="Private note" closeLabel="Done">
      <ShortQuote capture={capture} />
      <PrivateNotes subject={{ captureId: capture.id }} isOpen />
    </Dialog>
  );
}
