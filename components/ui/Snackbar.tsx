import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { messageOf } from '@/lib/text/refusal';
import { Button, IconButton } from './Button';
import './snackbar.css';

interface Message {
  text: string;
  failed?: boolean;
  action?: { label: string; run(): unknown };
}

const current = signal<Message | null>(null);
let timer: ReturnType<typeof setTimeout> | undefined;

const dismiss = (): void => {
  current.value = null;
};

/** A line at the foot of the screen. A failure stays until it is dismissed. */
export function tell(message: Message): void {
  clearTimeout(timer);
  current.value = message;
  if (!message.failed) timer = setTimeout(dismiss, message.action ? 8000 : 3000);
}

export function tellFailure(error: unknown): void {
  tell({ text: messageOf(error), failed: true });
}

export function Snackbar(): JSX.Element {
  const message = current.value;
  return (
    <div role="status">
      {message && (
        <div class="snackbar row" popover="manual" ref={(box) => box?.showPopover()}>
          <span class={message.failed ? 'grow problem' : 'grow'}>{message.text}</span>
          {message.action && (
            <Button
              look="ghost"
              onClick={() => {
                dismiss();
                message.action?.run();
              }}
            >
              {message.action.label}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
