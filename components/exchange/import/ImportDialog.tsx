import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { Dialog } from '@/components/ui/Dialog';
import { addsAnything } from '@/lib/exchange/jobs/additions';
import type { FileSummary, Preview } from '@/lib/exchange/jobs/import.worker';
import { messageOf } from '@/lib/text/refusal';
import { ImportPreview } from './ImportPreview';
import './import.css';

interface Props {
  fileName: string;
  reading: FileSummary;
  plan(intoSessionId?: string): Promise<Preview>;
  /** With the preview that the user accepted, or with nothing. */
  onEnd(accepted: Preview | undefined): unknown;
}

export function ImportDialog({ fileName, reading, plan, onEnd }: Props): JSX.Element {
  // The pad can change the active session while the dialog is open, and the preview would then be of another.
  const session = useRef(useActiveFiling().session).current;
  const isNew = useSignal(reading.holds === 'session');
  const preview = useSignal<Preview | undefined>(undefined);
  const problem = useSignal('');
  const accepted = useRef<Preview | undefined>(undefined);

  useLayoutEffect(() => {
    let isLatest = true;
    [preview.value, problem.value] = [undefined, ''];
    plan(isNew.value ? undefined : session.id).then(
      (result) => isLatest && (preview.value = result),
      (error) => (problem.value = messageOf(error)),
    );
    return () => {
      isLatest = false;
    };
  }, [isNew.value]);

  return (
    <Dialog
      title={`Import ${fileName}`}
      submitLabel="Import"
      submitDisabled={!preview.value || !addsAnything(preview.value)}
      onSubmit={() => (accepted.current = preview.value)}
      // The next dialog opens once this one is gone.
      onClose={() => queueMicrotask(() => onEnd(accepted.current))}
    >
      <p class="quiet">Read as: {reading.format}</p>
      {reading.holds !== 'references' && (
        <fieldset class="stack import-destination" aria-label="Where to">
          {[false, true].map((choice) => (
            <label key={String(choice)} class="row">
              <input
                type="radio"
                name="destination"
                checked={isNew.value === choice}
                onChange={() => (isNew.value = choice)}
              />
              {choice ? 'As a new session' : `Merge into “${session.name}”`}
            </label>
          ))}
        </fieldset>
      )}
      <div class="stack" aria-live="polite">
        {problem.value && <p class="problem">{problem}</p>}
        {!problem.value && !preview.value && <progress aria-label="Comparing with your library" />}
        {preview.value && <ImportPreview preview={preview.value} wantsNew={isNew.value} />}
      </div>
    </Dialog>
  );
}
