import { signal } from '@preact/signals';
import { Lock } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { ShortQuote } from '@/components/cards/ShortQuote';
import { useQuery } from '@/components/library/use-query';
import { Dialog } from '@/components/ui/Dialog';
import { sendMessage } from '@/lib/browser/messages';
import type { Capture } from '@/lib/model/capture';
import { newId } from '@/lib/model/ids';
import type { NoteSubject } from '@/lib/model/note';
import { privateNotesOn } from '@/lib/store/queries/notes';
import './notes.css';

/** Typing is saved after this pause, and when the field or its page is left. */
const PAUSE_MS = 400;

const editing = signal<{ subjectId: string; newNoteId: string } | null>(null);

const idOf = (subject: NoteSubject): string => ('captureId' in subject ? subject.captureId : subject.sourceId);

/** Puts the cursor in the subject's note, which is started if it has none. */
export function editPrivateNote(subject: NoteSubject): void {
  editing.value = { subjectId: idOf(subject), newNoteId: newId('note') };
}

interface FieldProps {
  id: string;
  subject: NoteSubject;
  text: string;
  takesFocus: boolean;
}

function NoteField({ id, subject, text, takesFocus }: FieldProps): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  // One visit to the field is one step of Undo, however often it is saved.
  const visit = useMemo(() => ({ groupId: newId('step'), unsaved: undefined as string | undefined, timer: 0 }), []);

  async function save(): Promise<void> {
    const { unsaved, groupId, timer } = visit;
    clearTimeout(timer);
    visit.unsaved = undefined;
    if (unsaved !== undefined) await sendMessage('savePrivateNote', { id, subject, text: unsaved, groupId });
  }

  useLayoutEffect(() => {
    if (field.current && document.activeElement !== field.current) field.current.value = text;
  }, [text]);
  useEffect(() => (takesFocus ? field.current?.focus() : undefined), [takesFocus]);
  useEffect(() => {
    addEventListener('pagehide', save);
    return () => {
      removeEventListener('pagehide', save);
      void save();
    };
  }, []);

  return (
    <label class="private-note row" title="Private note. It never reaches a model or the socket.">
      <Lock aria-hidden />
      <textarea
        ref={field}
        class="grow"
        aria-label="Private note"
        placeholder="Only you will see this"
        dir="auto"
        onInput={({ currentTarget: { value } }) => {
          clearTimeout(visit.timer);
          visit.unsaved = value;
          // An emptied note is deleted only once it is left, or the field would vanish under the cursor.
          if (value.trim()) visit.timer = window.setTimeout(save, PAUSE_MS);
        }}
        onKeyDown={({ key, currentTarget }) => key === 'Escape' && currentTarget.blur()}
        onBlur={async () => {
          await save();
          visit.groupId = newId('step');
          if (editing.value?.subjectId === idOf(subject)) editing.value = null;
        }}
      />
    </label>
  );
}

/** The user's own remarks on a capture or source, edited in place. Unless it `isOpen`, it shows nothing until there is one. */
export function PrivateNotes({ subject, isOpen }: { subject: NoteSubject; isOpen?: boolean }): JSX.Element {
  const notes = useQuery(() => privateNotesOn(subject), [idOf(subject)]);
  const lasting = useMemo(() => (isOpen ? { newNoteId: newId('note') } : undefined), [isOpen]);
  const edit = editing.value?.subjectId === idOf(subject) ? editing.value : lasting;
  const shown = edit && notes?.length === 0 ? [{ id: edit.newNoteId, text: '' }] : (notes ?? []);
  return (
    <>
      {shown.map(({ id, text }, index) => (
        <NoteField key={id} id={id} subject={subject} text={text} takesFocus={!!edit && index === 0} />
      ))}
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
