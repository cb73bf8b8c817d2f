import { signal, useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { messageOf } from '@/lib/text/refusal';
import { Boundary } from './Boundary';
import { Button } from './Button';
import './dialog.css';

const shown = signal<JSX.Element | null>(null);
let opened = 0;

/** Shows one dialog in place of any other. It lives outside its opener, which a list may unmount meanwhile. */
export function openDialog(dialog: JSX.Element): void {
  opened += 1;
  shown.value = (
    <div key={opened}>
      <Boundary name="This dialog" frame={(fault) => <Dialog title="Something went wrong">{fault}</Dialog>}>
        {dialog}
      </Boundary>
    </div>
  );
}

export function closeDialog(): void {
  shown.value = null;
}

/** Once a dialog's focused control is gone, keys are sent to the page, so their target does not tell whose they are. */
export const isDialogOpen = (): boolean => !!document.querySelector('dialog:modal');

export function DialogOutlet(): JSX.Element | null {
  return shown.value;
}

interface Props {
  title: string;
  wide?: boolean;
  /** Without these, the dialog has only Close. It closes once `onSubmit` resolves, and shows why if that fails. */
  submitLabel?: string;
  onSubmit?(form: FormData): unknown;
  danger?: boolean;
  submitDisabled?: boolean;
  closeLabel?: string;
  onClose?(): void;
  children: ComponentChildren;
}

export function Dialog(props: Props): JSX.Element {
  const { title, wide, submitLabel, onSubmit, danger, submitDisabled, closeLabel, onClose, children } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const problem = useSignal('');
  const isBusy = useSignal(false);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    // The browser gives the focus back from a dialog that closes, but not from one that is taken away.
    return () =>
      queueMicrotask(() => document.activeElement === document.body && opener?.focus({ preventScroll: true }));
  }, []);

  async function submit(form: HTMLFormElement): Promise<void> {
    isBusy.value = true;
    try {
      await onSubmit?.(new FormData(form));
      dialog.current?.close();
    } catch (error) {
      problem.value = messageOf(error);
    }
    isBusy.value = false;
  }

  return (
    <dialog
      ref={dialog}
      class={wide ? 'dialog wide' : 'dialog'}
      aria-labelledby={titleId}
      onClose={() => {
        // The browser says so a frame late, and a quick key may have opened another dialog by then.
        if (dialog.current?.isConnected) closeDialog();
        // Afterwards, since it may open the next dialog.
        onClose?.();
      }}
    >
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void submit(event.currentTarget);
        }}
      >
        <h2 id={titleId}>{title}</h2>
        {children}
        {problem.value && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <div class="row wrap dialog-buttons">
          <Button onClick={() => dialog.current?.close()}>{closeLabel ?? (submitLabel ? 'Cancel' : 'Close')}</Button>
          {submitLabel && (
            <Button type="submit" look={danger ? 'danger' : 'primary'} disabled={isBusy.value || submitDisabled}>
              {submitLabel}
            </Button>
          )}
        </div>
      </form>
    </dialog>
  );
}
