import { onMessage, sendMessage } from '@/lib/browser/messages';
import { listenAlways } from '@/lib/documents/web/page/dom/listen-always';
import type { NoteStage } from '@/lib/protocol/notice';
import { isOrphaned } from './frame-globals';

/** After this long without a box, the keys are the page's again. */
const PATIENCE_MS = 5000;

const TYPING_KEY = /^(.|Backspace|Enter|Escape)$/u;

/**
 * Keeps a note's keys from the site, which would hear them before the box has opened, or if it took the focus back.
 * They go to the box instead. Gives what to call when this frame asks for a note.
 */
export function guardNoteKeys(): () => void {
  let [stage, since]: [NoteStage, number] = ['gone', 0];
  let hasLeft = false;
  const keys: string[] = [];

  async function handOver(...typed: string[]): Promise<void> {
    keys.push(...typed);
    if (stage !== 'ready' || keys.length === 0) return;
    if (!(await sendMessage('typedForNote', keys.splice(0)).catch(() => false))) stage = 'gone';
  }
  function enter(next: NoteStage): void {
    if (stage !== 'coming' || next === 'gone') keys.length = 0;
    [stage, since] = [next, Date.now()];
    hasLeft &&= next === 'ready';
    void handOver();
  }
  const isOn = ({ isTrusted }: Event): boolean =>
    isTrusted &&
    !hasLeft &&
    !isOrphaned() &&
    (stage === 'ready' || (stage === 'coming' && Date.now() - since < PATIENCE_MS));

  for (const type of ['keydown', 'keyup'] as const) {
    listenAlways(type, (event) => {
      const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
      if (!isOn(event) || isShortcut || !TYPING_KEY.test(event.key)) return;
      event.stopImmediatePropagation();
      event.preventDefault();
      if (type === 'keydown') void handOver(event.key);
    });
  }
  // Just after the box has opened, the browser can still send the page a click that was on it.
  listenAlways('pointerdown', (event) => {
    if (!isOn(event) || (event.target as Element).localName === 'argus-note') return;
    hasLeft = true;
    void handOver('Escape');
  });
  onMessage('noteIs', ({ data }) => enter(data));
  return () => enter('coming');
}
