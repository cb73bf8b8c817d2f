import { ArrowUp, Crop, Highlighter, Library, Minus, Plus, Square, TextQuote, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { discardCurrent, useSaving } from '@/components/capture/current/saving';
import { askForTheme } from '@/components/filing/name-dialogs';
import { ThemeSelect } from '@/components/filing/ThemeSelect';
import { useActiveFiling } from '@/components/library/active-filing';
import { openWorkspace } from '@/components/library/open-workspace';
import { useDraft } from '@/components/library/use-draft';
import { useQuery } from '@/components/library/use-query';
import { Boundary } from '@/components/ui/Boundary';
import { Button, IconButton } from '@/components/ui/Button';
import { storedValue } from '@/lib/browser/stored-value';
import { listCurrentCaptures } from '@/lib/capture/store/current-captures';
import type { CurrentCapture } from '@/lib/model/current-capture';
import { pixelSize } from '@/lib/model/image';
import { excerpt } from '@/lib/text/excerpt';
import { ComposerReply } from './ComposerReply';
import { askAbout, asking } from './conversation';
import { isFramed, type PageLink } from './page-link';
import './composer.css';

/** It follows the user from page to page, out of a content script's reach. */
const typedQuestion = storedValue('session', 'composerDraft', '');

const HINTS = { highlight: 'Select text on the page', region: 'Drag a rectangle on the page' };

/** The attachments are the current captures themselves, so the composer and the panel never disagree. */
function Chips({ held }: { held: CurrentCapture[] }): JSX.Element {
  return (
    <ul class="plain-list row wrap chips" aria-label="Attachments">
      {held.map((current) => {
        const { id, quote, picture } = current;
        const words = picture ? pixelSize(picture) : excerpt(quote.text, 60);
        return (
          <li key={id} class="row" title={[excerpt(quote.text, 400), quote.metadata.title].join('\n').trim()}>
            {picture ? <img src={picture.thumbnail} alt="Region" /> : <TextQuote aria-hidden />}
            <bdi class="truncate">{words}</bdi>
            <IconButton icon={X} label={`Remove ${words}`} onClick={() => discardCurrent(current)} />
          </li>
        );
      })}
    </ul>
  );
}

const NODES = Array.from({ length: 6 }, (_, index) => {
  const angle = (index * Math.PI) / 3;
  return [14 + 10.5 * Math.sin(angle), 14 - 10.5 * Math.cos(angle)];
});

function Hexagon({ isThinking }: { isThinking: boolean }): JSX.Element {
  return (
    <svg class={isThinking ? 'hexagon thinking' : 'hexagon'} viewBox="0 0 28 28" aria-hidden="true">
      <polygon points={NODES.join(' ')} />
      {NODES.map(([x, y], index) => (
        <circle key={index} cx={x} cy={y} r="2.6" style={{ '--turn': index }} />
      ))}
    </svg>
  );
}

function ComposerTools({ page, held }: { page: PageLink; held: CurrentCapture[] }): JSX.Element {
  const { save } = useSaving();
  return (
    <footer class="row wrap composer-tools">
      <Button look="ghost" icon={Highlighter} onClick={page.highlight}>
        Highlight
      </Button>
      <Button look="ghost" icon={Crop} onClick={page.region}>
        Region
      </Button>
      <span class="row grow">
        <ThemeSelect label="Theme" />
        <IconButton icon={Plus} label="New theme" onClick={askForTheme} />
        <Button disabled={held.length === 0} onClick={() => save(held)}>
          Save capture
        </Button>
        <IconButton icon={Library} label="Open library" onClick={() => openWorkspace()} />
      </span>
    </footer>
  );
}

export function Composer({ page }: { page: PageLink }): JSX.Element | null {
  const { theme } = useActiveFiling();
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
      <Boundary name="The answer">
        <ComposerReply onRetry={send} onLeave={page.dismiss} />
      </Boundary>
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
          <IconButton icon={Square} label="Stop" once onClick={asking.stop} />
        ) : (
          <IconButton icon={ArrowUp} look="primary" label="Ask" disabled={!draft.trim()} onClick={send} />
        )}
        {isFramed && <IconButton icon={Minus} label="Minimise" onClick={() => (page.shape.value = 'pill')} />}
      </div>
      <Chips held={held} />
      <ComposerTools page={page} held={held} />
    </main>
  );
}
