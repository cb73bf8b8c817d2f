import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { effectiveConfig } from '@/lib/browser/settings';
import { BOARD_PAGE, withPort } from '@/lib/protocol/board-page';
import { Board } from '../board/Board';
import type { BoardBinding } from '../board/binding';
import { BOARD_TOOLS } from '../board/tool-names';
import { useDesk } from '../library/desk';
import { download } from '../ui/download';
import { LibraryAdvisory } from './LibraryAdvisory';
import { bindToLibrary } from './library-binding';

async function downloadStandalone(): Promise<void> {
  const page = await (await fetch(`/${BOARD_PAGE}`)).text();
  download(
    'PromptBoard',
    'html',
    new Blob([withPort(page, (await effectiveConfig.get()).websocket_port)], { type: 'text/html' }),
  );
}

/** `path` is the id of a node to show. */
export function LibraryBoard({ path }: { path: string }): JSX.Element | null {
  const { session } = useDesk();
  const binding = useSignal<BoardBinding | undefined>(undefined);
  useEffect(() => {
    const ending = new AbortController();
    void bindToLibrary(session.id, ending.signal).then((bound) => {
      if (!ending.signal.aborted) binding.value = bound;
    });
    return () => ending.abort();
  }, [session.id]);

  if (binding.value?.document.peek().session.id !== session.id) return null;
  return (
    <Board
      key={session.id}
      binding={binding.value}
      showId={path}
      Advisory={LibraryAdvisory}
      heading={<h1>Board</h1>}
      moreActions={[{ ...BOARD_TOOLS.standalone, run: downloadStandalone }]}
    />
  );
}
