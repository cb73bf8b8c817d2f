import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { SettingsLink } from '@/components/library/SettingsLink';
import { useQuery } from '@/components/library/use-query';
import { download } from '@/components/ui/download';
import { modelSettings } from '@/lib/ai/store/model-account';
import { requireService } from '@/lib/ai/store/saved-service';
import { chatFor } from '@/lib/ask/jobs/chat-state';
import { effectiveConfig } from '@/lib/browser/settings';
import { recipientOf } from '@/lib/model/model-account';
import { BOARD_PAGE, withPort } from '@/lib/protocol/board-page';
import { Advisory } from '../board/Advisory';
import { Board } from '../board/Board';
import type { BoardBinding } from '../board/binding';
import { BOARD_TOOLS } from '../board/tools';
import { bindToLibrary } from './library-binding';

async function downloadStandalone(): Promise<void> {
  const page = await (await fetch(`/${BOARD_PAGE}`)).text();
  download(
    'PromptBoard',
    'html',
    new Blob([withPort(page, (await effectiveConfig.get()).websocket_port)], { type: 'text/html' }),
  );
}

function LibraryAdvisory(): JSX.Element {
  const { theme } = useActiveFiling();
  const settings = useQuery(modelSettings, []);

  function discuss(plan: string, remarks: string): void {
    const { attachments, draft, level } = chatFor(theme.id);
    attachments.value = [
      // Its nodes can hold a model's words, so it verifies no quotation. Its captures do, where Ask finds them.
      { label: 'The plan', text: plan, modelWritten: true },
      { label: 'The advisory’s remarks', text: remarks, modelWritten: true },
    ];
    level.value = 'session';
    draft.value ||= 'How can I make this plan stronger?';
    location.hash = 'ask';
  }

  return (
    <Advisory service={settings ? requireService : undefined} onDiscuss={discuss}>
      {settings && <p class="quiet small">A review sends this board to {recipientOf(settings)}.</p>}
      {settings === null && (
        <p class="quiet">
          With <SettingsLink to="models">a model</SettingsLink>, get a review of the plan’s coherence, method and
          thoroughness.
        </p>
      )}
    </Advisory>
  );
}

/** `path` is the id of a node to show. */
export function LibraryBoard({ path }: { path: string }): JSX.Element | null {
  const { session } = useActiveFiling();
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
