import { useSignal } from '@preact/signals';
import { RotateCw } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button } from '@/components/ui/Button';
import { messageOf } from '@/lib/text/refusal';

interface Asking<Answer> {
  answer?: Answer;
  problem?: string;
  askAgain(): void;
}

/** Asks Zotero as a dialog opens, and again at the user's word. Meanwhile it has neither an answer nor a problem. */
export function useAsking<Answer>(ask: (signal: AbortSignal) => Promise<Answer>): Asking<Answer> {
  const outcome = useSignal<{ answer?: Answer; problem?: string }>({});
  const turn = useSignal(0);
  useEffect(() => {
    const closing = new AbortController();
    void ask(closing.signal)
      .then(
        (answer) => ({ answer }),
        (error: unknown) => ({ problem: messageOf(error) }),
      )
      .then((result) => closing.signal.aborted || (outcome.value = result));
    return () => closing.abort();
  }, [turn.value]);
  function askAgain(): void {
    outcome.value = {};
    turn.value += 1;
  }
  return { ...outcome.value, askAgain };
}

/** What a dialog shows until Zotero has answered. */
export function AskingZotero({ problem, askAgain }: Asking<unknown>): JSX.Element {
  if (!problem) return <progress aria-label="Asking Zotero" />;
  return (
    <>
      <p role="alert">{problem}</p>
      <div class="row">
        <Button icon={RotateCw} onClick={askAgain}>
          Try again
        </Button>
      </div>
    </>
  );
}
