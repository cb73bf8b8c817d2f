import { Paperclip, X, Zap } from 'lucide-preact';
import type { JSX } from 'preact';
import { useActiveFiling } from '@/components/library/active-filing';
import { ACTION_TITLES, type ChatAction } from '@/lib/ask/chat-actions';
import type { Chat } from '@/lib/ask/jobs/chat-state';
import type { Theme } from '@/lib/model/filing';
import { useOffer } from '../ui/actions';
import { Button, IconButton } from '../ui/Button';
import { Menu, MenuItem } from '../ui/Menu';
import { CHAT_TOOLS } from './commands';
import './chat-actions.css';

const run = async (action: ChatAction, theme: Theme): Promise<void> =>
  (await import('./run-action')).runAction(action, theme);

export function ActionsMenu(): JSX.Element {
  const { theme } = useActiveFiling();
  const actions = CHAT_TOOLS.map((tool) => ({ ...tool, run: () => run(tool.action, theme) }));
  useOffer('Ask', actions);
  return (
    <Menu label="Actions" trigger={(props) => <IconButton icon={Zap} label="Actions" {...props} />}>
      {actions.map(({ label, run }) => (
        <MenuItem key={label} onSelect={run}>
          {label}
        </MenuItem>
      ))}
    </Menu>
  );
}

/** What the model has proposed, and what goes with each question. */
export function ChatExtras({ chat: { proposals, attachments } }: { chat: Chat }): JSX.Element {
  const { theme } = useActiveFiling();
  const drop = (action: ChatAction): unknown => (proposals.value = proposals.value.filter((other) => other !== action));
  return (
    <>
      {proposals.value.map((action) => (
        <fieldset key={JSON.stringify(action)} class="chat-extra row" aria-label="Proposed action">
          <Zap aria-hidden />
          <span class="grow">{ACTION_TITLES[action.name]}?</span>
          <Button look="primary" once onClick={() => run(action, theme).then(() => drop(action))}>
            {action.name === 'annotate_passage' ? 'Review' : 'Confirm'}
          </Button>
          <IconButton icon={X} label="Decline" onClick={() => drop(action)} />
        </fieldset>
      ))}
      {attachments.value.length > 0 && (
        <p class="chat-extra row">
          <Paperclip aria-hidden />
          <span class="grow truncate">{attachments.value.map(({ label }) => label).join(' · ')}</span>
          <IconButton icon={X} label="Remove the attachments" onClick={() => (attachments.value = [])} />
        </p>
      )}
    </>
  );
}
