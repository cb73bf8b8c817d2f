import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { withProgress } from '@/components/ui/progress';
import { tell } from '@/components/ui/Snackbar';
import { compareWithZotero, sendToZotero } from '@/lib/exchange/zotero/jobs/send-job';
import type { Lack } from '@/lib/exchange/zotero/store/sending';
import { counted } from '@/lib/text/excerpt';
import { AskingZotero, useAsking } from './AskingZotero';
import './zotero.css';

async function sendAndAnnounce(ids: string[], target: string): Promise<void> {
  await withProgress('Sending to Zotero', async (report, signal) => {
    const { sent, failure } = await sendToZotero({ ids, target }, report, signal);
    const done = `${signal.aborted ? 'Cancelled. ' : ''}Sent ${counted(sent, 'source')} to Zotero`;
    if (!failure) tell({ text: done });
    else tell({ text: sent > 0 ? `${done}, and the rest go when you send again. ${failure}` : failure, failed: true });
  });
}

function Lacking({ lack: { ids, titles, doubtful }, target }: { lack: Lack; target: string }): JSX.Element {
  if (ids.length === 0) return <p>Zotero has all of these already.</p>;
  return (
    <>
      <p>
        <strong>{counted(ids.length, 'source goes', 'sources go')}</strong> into “{target}”, which is selected in
        Zotero.
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must take the keyboard */}
      <ul class="plain-list small zotero-titles" tabIndex={0} aria-label="Sources that Zotero lacks">
        {titles.map((title, index) => (
          <li key={ids[index]} class="truncate" dir="auto">
            {title}
          </li>
        ))}
        {ids.length > titles.length && <li>and {(ids.length - titles.length).toLocaleString('en')} more</li>}
      </ul>
      {doubtful && (
        <p>
          Of these: {doubtful}. Zotero takes them as they are, with a tag on the unconfirmed. See “Needs a look” in
          Sources first.
        </p>
      )}
      <p class="quiet small">Only records and cite keys are sent: no quotes, notes or files.</p>
    </>
  );
}

function SendDialog(): JSX.Element {
  const { session } = useRef(useActiveFiling()).current;
  const asking = useAsking((signal) => compareWithZotero(session.id, signal));
  const scope = useSignal<'session' | 'all'>('session');
  const isAccepted = useRef(false);
  const { answer } = asking;
  const ids = answer?.[scope.value].ids ?? [];
  const scopes = [
    ['session', `Sources quoted in “${session.name}”`],
    ['all', 'All sources'],
  ] as const;
  return (
    <Dialog
      title="Send to Zotero"
      submitLabel={answer && 'Send'}
      submitDisabled={ids.length === 0}
      onSubmit={() => (isAccepted.current = true)}
      // The next dialog opens once this one is gone.
      onClose={() => isAccepted.current && queueMicrotask(() => void sendAndAnnounce(ids, answer?.target ?? ''))}
    >
      {answer ? (
        <>
          <fieldset class="field" aria-label="Which sources">
            {scopes.map(([each, label]) => (
              <label key={each} class="row">
                <input type="radio" name="scope" checked={scope.value === each} onChange={() => (scope.value = each)} />
                <span class="grow">{label}</span>
                <span class="quiet small zotero-count">{answer[each].ids.length.toLocaleString('en')} new</span>
              </label>
            ))}
          </fieldset>
          <div class="stack" aria-live="polite">
            <Lacking lack={answer[scope.value]} target={answer.target} />
          </div>
        </>
      ) : (
        <AskingZotero {...asking} />
      )}
    </Dialog>
  );
}

export function showSendDialog(): void {
  openDialog(<SendDialog />);
}
