import { type BoardEdit, put } from '@/lib/argument/board/document';
import type { LiveBoard } from '@/lib/argument/jobs/live-board';
import { sendMessage } from '@/lib/browser/messages';

/** Gives what saves typed words. A page that is closing cannot finish a write, so then the worker does it. */
export function wordSaver({ document, apply }: LiveBoard, ending: AbortSignal): LiveBoard['apply'] {
  /** For each text that is still on its way to disk, what hands it to the worker. */
  const handOvers = new Set<() => Promise<void>>();
  let isClosing = false;

  // As it captures, it is heard before the fields, which save at the same event.
  const options = { signal: ending, capture: true };
  const onHide = (): void => {
    isClosing = true;
    for (const handOver of handOvers) void handOver();
  };
  addEventListener('pagehide', onHide, options);
  addEventListener('pageshow', () => (isClosing = false), options);

  return (edit: BoardEdit) => {
    if (edit.changes.length === 0) return Promise.resolve();
    const { session, claims, boardNodes } = document.peek();
    const seen = edit.changes.flatMap(({ id }) => {
      const [claim, node] = [claims.get(id), boardNodes.get(id)];
      return [claim ? put('claims', claim) : [], node ? put('boardNodes', node) : []].flat();
    });
    const handOver = (): Promise<void> => sendMessage('saveLastWords', { ...edit, sessionId: session.id, seen });
    if (isClosing) return handOver();
    handOvers.add(handOver);
    return apply(edit).finally(() => handOvers.delete(handOver));
  };
}
