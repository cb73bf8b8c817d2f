import { ArrowUp, Eraser, Square } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Chat } from '@/lib/ask/jobs/chat-state';
import type { Scope } from '@/lib/model/evidence';
import { ActionButtons } from '../ui/ActionButtons';
import { Button } from '../ui/Button';
import { ActionsMenu, ChatExtras } from './ChatActions';

interface Props {
  chat: Chat;
  onSend(): unknown;
  /** Set where the chat has something in it. */
  onClear?(): unknown;
}

export function QuestionBox({ chat, onSend, onClear }: Props): JSX.Element {
  const { asking, draft, level } = chat;
  return (
    <form
      class="question-box"
      onSubmit={(event) => {
        event.preventDefault();
        onSend();
      }}
    >
      <ChatExtras chat={chat} />
      <textarea
        aria-label="Question"
        dir="auto"
        placeholder={onClear ? 'Ask a follow-up…' : 'Ask your library…'}
        value={draft.value}
        onInput={({ currentTarget }) => (draft.value = currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
          event.preventDefault();
          onSend();
        }}
      />
      <div class="row">
        <select
          aria-label="Search in"
          value={level.value}
          onChange={({ currentTarget }) => (level.value = currentTarget.value as Scope['level'])}
        >
          <option value="theme">This theme</option>
          <option value="session">Whole session</option>
          <option value="library">Whole library</option>
        </select>
        <span class="grow" />
        <ActionsMenu />
        {onClear && <ActionButtons view="Ask" actions={[{ label: 'Clear this chat', icon: Eraser, run: onClear }]} />}
        {asking.state.value?.step ? (
          <Button key="stop" icon={Square} once onClick={asking.stop}>
            Stop
          </Button>
        ) : (
          <Button key="send" type="submit" look="primary" icon={ArrowUp} disabled={!draft.value.trim()}>
            Send
          </Button>
        )}
      </div>
    </form>
  );
}
