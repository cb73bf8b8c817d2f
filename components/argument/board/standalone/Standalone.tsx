import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { isDialogOpen } from '@/components/ui/Dialog';
import { Popover } from '@/components/ui/Popover';
import { isUnsaved } from '@/lib/argument/page/standalone-store';
import { Board } from '../Board';
import { downloadBoard } from '../files';
import { connection, port } from './host-socket';
import { OwnKeyAdvisory } from './OwnKeyAdvisory';
import { shown } from './standalone-binding';
import './standalone.css';

const isFile = location.protocol === 'file:';

const STATES = {
  live: ['Connected', 'Captures and claims arrive from ARGUS as you make them.'],
  waiting: isFile
    ? ['Waiting for approval', 'In the ARGUS panel, open the menu and choose Connect PromptBoard.']
    : ['Connecting', 'ARGUS is sending the session.'],
  offline: [
    'Not connected',
    'It connects by itself once ARGUS runs. Until then, drop a session JSON here to work from that.',
  ],
};

function Status(): JSX.Element {
  const [word, about] = STATES[connection.value];
  return (
    <Popover
      label="Connection"
      class="standalone-about"
      trigger={(props) => (
        <Button look="ghost" class="standalone-status" data-state={connection.value} {...props}>
          <span aria-live="polite">{word}</span>
        </Button>
      )}
    >
      {() => (
        <div class="stack">
          <p>{about}</p>
          {isFile && (
            <form
              class="row"
              onSubmit={(event) => {
                event.preventDefault();
                const query = new URLSearchParams(location.search);
                query.set('port', String(new FormData(event.currentTarget).get('port')));
                location.search = query.toString();
              }}
            >
              <label class="row grow">
                Port <input class="grow" name="port" type="number" min={1} max={65535} required defaultValue={port} />
              </label>
              <Button type="submit">Use</Button>
            </form>
          )}
        </div>
      )}
    </Popover>
  );
}

/** Which of Undo and Redo a key asks for, if either. A field and a dialog keep those keys for themselves. */
function historyKeyOf(event: KeyboardEvent): 'undo' | 'redo' | undefined {
  const isTyping = (event.target as Element).closest('textarea, [contenteditable], input:not([type=checkbox])');
  if (isDialogOpen()) return undefined;
  const key = event.key.toLowerCase();
  if (isTyping || !(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return undefined;
  event.preventDefault();
  return key === 'y' || event.shiftKey ? 'redo' : 'undo';
}

function onHistoryKey(event: KeyboardEvent): void {
  const step = historyKeyOf(event);
  if (step) shown.peek()?.[step]();
}

function Remedies(): JSX.Element | null {
  const binding = shown.value;
  return binding ? <Button onClick={() => downloadBoard(binding.document.peek())}>Download the board</Button> : null;
}

export const STANDALONE_ADVICE = { reassurance: 'Your board is safe in this browser.', Remedies };

export function Standalone(): JSX.Element | null {
  const binding = shown.value;
  const session = binding?.document.value.session;
  useEffect(() => {
    document.title = `${session?.name ?? ''} · PromptBoard`;
  }, [session?.name]);
  useEffect(() => addEventListener('keydown', onHistoryKey), []);
  if (!binding || !session) return null;

  return (
    <main class="standalone">
      {isUnsaved.value && (
        <p class="row standalone-warning" role="alert">
          <span class="grow">
            This browser has no room to store the board. Your changes last only until you close the page.
          </span>
          <Button onClick={() => downloadBoard(binding.document.peek())}>Download the board</Button>
        </p>
      )}
      <Boundary key={session.id} name="The board" fills>
        <Board
          binding={binding}
          Advisory={OwnKeyAdvisory}
          heading={
            <>
              <h1 class="truncate" dir="auto">
                {session.name}
              </h1>
              <Status />
            </>
          }
        />
      </Boundary>
      <footer class="quiet small">
        {connection.value !== 'live' && `${STATES[connection.value][1]} `}
        This board keeps a canvas of its own, in this browser. Only connections between captures go back to ARGUS.
      </footer>
    </main>
  );
}
