import type { RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { TextEdit } from '@/lib/text/merge-text';

/** Typing is saved after this pause, and when the field or its page is left. */
const PAUSE_MS = 400;

/** Typing with no pause is saved this often, so that a crash costs little and another computer sees it in time. */
const LONGEST_UNSAVED_MS = 4000;

/** Puts new text in a field, and leaves the cursor by the words that it was by. */
function replaceText(field: HTMLTextAreaElement, text: string): void {
  const old = field.value;
  if (old === text) return;
  if (document.activeElement !== field || !old) {
    field.value = text;
    return;
  }
  const shortest = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shortest && old[head] === text[head]) head += 1;
  while (head + tail < shortest && old.at(-tail - 1) === text.at(-tail - 1)) tail += 1;
  field.setRangeText(text.slice(head, text.length - tail), head, old.length - tail, 'preserve');
}

interface TypedText {
  ref: RefObject<HTMLTextAreaElement | null>;
  onInput(): void;
  /** Saves at once. */
  onBlur(): Promise<void>;
}

/**
 * The props of a text area that saves as the user types, and follows `stored` while nothing waits to be saved. `save`
 * gets the text that the edit began from, so that it can merge, and gives what is stored afterwards.
 */
export function useTypedText(
  stored: string,
  save: (edit: TextEdit) => Promise<string>,
  savesOnPause: (text: string) => boolean = () => true,
): TypedText {
  const ref = useRef<HTMLTextAreaElement>(null);
  const latestSave = useRef(save);
  latestSave.current = save;
  const state = useMemo(
    () => ({ base: '', unsaved: undefined as string | undefined, saving: 0, timer: 0, dueAt: 0 }),
    [],
  );

  function show(text: string): void {
    if (!ref.current || state.unsaved !== undefined || state.saving > 0) return;
    replaceText(ref.current, text);
    state.base = text;
  }

  async function saveNow(): Promise<void> {
    const { base, unsaved: text, timer } = state;
    clearTimeout(timer);
    if (text === undefined) return;
    Object.assign(state, { base: text, unsaved: undefined, saving: state.saving + 1 });
    try {
      show(await latestSave.current({ base, text }).finally(() => (state.saving -= 1)));
    } catch (error) {
      // The words stay in the field, and go with the next save.
      Object.assign(state, { base, unsaved: state.unsaved ?? ref.current?.value });
      throw error;
    }
  }

  useLayoutEffect(() => show(stored), [stored]);
  useLayoutEffect(() => {
    const listening = new AbortController();
    // A tab that a shortcut closes can be gone before a save at `pagehide` has left it.
    const beforeShortcut = ({ key }: KeyboardEvent): unknown =>
      /^(Control|Meta|Alt)$/.test(key) && savesOnPause(state.unsaved ?? '') && saveNow();
    ref.current?.addEventListener('keydown', beforeShortcut, listening);
    addEventListener('pagehide', saveNow, listening);
    return () => {
      listening.abort();
      void saveNow();
    };
  }, []);

  return {
    ref,
    onBlur: saveNow,
    onInput() {
      clearTimeout(state.timer);
      if (state.unsaved === undefined) state.dueAt = performance.now() + LONGEST_UNSAVED_MS;
      state.unsaved = ref.current?.value ?? '';
      const delay = Math.min(PAUSE_MS, state.dueAt - performance.now());
      if (savesOnPause(state.unsaved)) state.timer = window.setTimeout(saveNow, delay);
    },
  };
}
