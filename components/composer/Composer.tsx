import { ArrowUp, Minus, Square, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { storedValue } from '@/lib/browser/stored-value';
import { listCurrentCaptures } from '@/lib/store/current-captures';
import { useDesk } from '../library/desk';
import { useDraft } from '../library/use-draft';
import { useQuery } from '../library/use-query';
import { Button, IconButton } from '../ui/Button';
import { Chips } from './Chips';
import { askAbout, asking } from './conversation';
import { Hexagon } from './Hexagon';
import { isFramed, type PageLink } from './page-link';
import { Reply } from './Reply';
import { Tools } from './Tools';
import './composer.css';

/** It follows the user from page to page, out of a content script's reach. */
const typedQuestion = storedValue('session', 'composerDraft', '');

const HINTS = { highlight: 'Select text on the page', region: 'Drag a rectangle on the page' };

export function Composer({ page }: { page: PageLink }): JSX.Element | null {
  const { theme } = useDesk();
  const held = useQuery(listCurrentCaptures, []) ?? [];
  const [draft, setDraft] = useDraft(typedQuestion);
  const field = useRef<HTMLTextAreaElement>(null);
  const pill = useRef<HTMLButtonElement>(null);
  const shape = page.shape.value;
  const isThinking = !!asking.state.value?.step;
  const reopen = (): unknown => (page.shape.value = 'open');

  const shown = page.shown.value;
  useLayoutEffect(() => {
    if (shown !== 'open' && shown !== 'pill') return;
    window.focus();
    (field.current ?? pill.current)?.focus();
  }, [shown, draft === undefined]);

  async function send(): Promise<void> {
    if (!draft?.trim() || isThinking) return;
    // The question stays until it is answered, and so does whatever was typed meanwhile.
    if ((await askAbout(draft, held, theme)) && (await typedQuestion.get()) === draft) setDraft('');
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    void send();
  }

  if (draft === undefined) return null;
  if (shape === 'pill') {
    return (
      <div class="composer-bar row">
        <button ref={pill} type="button" class="row grow" onClick={reopen}>
          <Hexagon isThinking={isThinking} />
          <bdi class="truncate">{draft || 'Ask ARGUS'}</bdi>
        </button>
        <IconButton icon={X} label="Dismiss" onClick={page.dismiss} />
      </div>
    );
  }
  if (shape === 'highlight' || shape === 'region') {
    return (
      <div class="composer-bar row">
        <Hexagon isThinking={isThinking} />
        <span class="grow" role="status">
          {HINTS[shape]}
        </span>
        {shape === 'highlight' && (
          <Button look="ghost" onClick={page.cancelMode}>
            Cancel <span class="quiet small">Esc</span>
          </Button>
        )}
      </div>
    );
  }
  return (
    <main class="composer">
      <Reply onRetry={send} onLeave={page.dismiss} />
      <div class="row composer-question">
        <Hexagon isThinking={isThinking} />
        <textarea
          ref={field}
          class="grow"
          aria-label="Question"
          placeholder="Ask about selection…"
          dir="auto"
          rows={1}
          value={draft}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        {isThinking ? (
          <IconButton icon={Square} label="Stop" onClick={asking.stop} />
        ) : (
          <IconButton icon={ArrowUp} look="primary" label="Ask" disabled={!draft.trim()} onClick={send} />
        )}
        {isFramed && <IconButton icon={Minus} label="Minimise" onClick={() => (page.shape.value = 'pill')} />}
      </div>
      <Chips held={held} />
      <Tools page={page} held={held} />
    </main>
  );
}
