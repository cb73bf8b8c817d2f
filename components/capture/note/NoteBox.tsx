import { Lock } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { WeightMark } from '@/components/cards/WeightLabel';
import { Button } from '@/components/ui/Button';
import { useTypedText } from '@/components/ui/use-typed-text';
import { type OpenedNote, onMessage, sendMessage } from '@/lib/browser/messages';
import { isOrphaned, leaveFrame } from '@/lib/capture/browser/frame-globals';
import { newId } from '@/lib/model/ids';
import { messageOf } from '@/lib/text/refusal';
import './note-box.css';

const UPDATED = 'ARGUS was updated. Copy your words, then open a new note.';

/** A capture's private note, typed over the page that is being read. It is saved as it is typed, however it is left. */
export function NoteBox({
  opened: { captureId, noteId, text, quote, weight, tabId },
}: {
  opened: OpenedNote;
}): JSX.Element {
  const [problem, setProblem] = useState('');
  const visit = useMemo(() => ({ groupId: newId('step'), saving: Promise.resolve(text), isOver: false }), []);
  const field = useTypedText(
    text,
    (edit) => {
      visit.saving = sendMessage('savePrivateNote', {
        ...edit,
        id: noteId,
        subject: { captureId },
        groupId: visit.groupId,
      });
      visit.saving.then(
        () => setProblem(''),
        (error) => setProblem(`Not saved. ${isOrphaned() ? UPDATED : messageOf(error)}`),
      );
      return visit.saving;
    },
    (typed) => typed.trim() !== '',
  );

  async function close(isSaved: boolean): Promise<void> {
    if (visit.isOver) return;
    visit.isOver = true;
    if (isOrphaned()) leaveFrame();
    else await sendMessage('noteStageChanged', { stage: 'gone', tabId, isSaved });
    if (window === top) window.close();
  }

  /** Words that could not be saved stay in the box. */
  async function finish(): Promise<void> {
    const saved = await field
      .onBlur()
      .then(() => visit.saving)
      .catch(() => undefined);
    if (saved !== undefined) await close(saved !== text && saved.trim() !== '');
  }

  function typeIn(area: HTMLTextAreaElement, keys: string[]): void {
    for (const key of keys) {
      if (key === 'Enter' || key === 'Escape') return void finish();
      area.focus();
      const { selectionStart: start, selectionEnd: end } = area;
      if (key === 'Backspace') area.setRangeText('', Math.max(0, start === end ? start - 1 : start), end, 'end');
      else area.setRangeText(key, start, end, 'end');
      field.onInput();
    }
  }

  useLayoutEffect(() => {
    const area = field.ref.current as HTMLTextAreaElement;
    area.setSelectionRange(text.length, text.length);
    // After an update, the page can no longer pass on a click elsewhere.
    addEventListener('blur', () => isOrphaned() && finish());
    // What was typed ahead on the page arrives before the answer does.
    void sendMessage('noteStageChanged', { stage: 'ready', tabId }).then(() => area.focus());
    return onMessage('typeInNote', ({ data: keys }) => {
      typeIn(area, keys);
      return true;
    });
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    const isEnter = event.key === 'Enter' && !event.shiftKey;
    if (event.isComposing || !(isEnter || event.key === 'Escape')) return;
    event.preventDefault();
    void finish();
  }

  return (
    <main class="note-box" onKeyDown={onKeyDown}>
      <h1 class="row quiet">
        <WeightMark weight={weight} />
        <span class="truncate" dir="auto">
          {quote}
        </span>
      </h1>
      <textarea {...field} aria-label="Private note" placeholder="Write a note" dir="auto" autocomplete="off" />
      <footer class="row small">
        {problem ? (
          <span class="grow clamped problem" role="alert" title={problem}>
            {problem}
          </span>
        ) : (
          <span class="row grow quiet">
            <Lock aria-hidden />
            Only you will see it. Enter closes it.
          </span>
        )}
        {problem && <Button onClick={() => close(false)}>Discard</Button>}
        {!(problem && isOrphaned()) && (
          <Button look="primary" onClick={finish}>
            {problem ? 'Try again' : 'Done'}
          </Button>
        )}
      </footer>
    </main>
  );
}
