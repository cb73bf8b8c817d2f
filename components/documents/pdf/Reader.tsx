import { useSignal } from '@preact/signals';
import { FileText, FileX, Lock } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { EmptyState } from '@/components/ui/EmptyState';
import { sendMessage } from '@/lib/browser/messages';
import { type Arrival, fromFile } from './arrival';
import { DocumentView } from './DocumentView';
import { openKeptCopy } from './kept-copy';
import { openArrival, type Stage, stage } from './reader-state';
import { WaysOut } from './WaysOut';
import 'pdfjs-dist/legacy/web/pdf_viewer.css';
import './reader.css';

function FilePicker(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button look="primary" onClick={() => picker.current?.click()}>
        Choose a PDF…
      </Button>
      <input
        ref={picker}
        type="file"
        accept=".pdf,application/pdf"
        hidden
        onChange={({ currentTarget: { files } }) => files?.[0] && openArrival(fromFile(files[0]))}
      />
    </>
  );
}

function PasswordForm({ locked }: { locked: Extract<Stage, { is: 'locked' }> }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  // The strongest encryption takes a second or more to check.
  const answered = useSignal<Stage | undefined>(undefined);
  const isChecking = answered.value === locked;
  useLayoutEffect(() => {
    // An embedded PDF must not take the focus from the page around it.
    if (locked.arrival.place !== 'embedded' || locked.wasWrong) field.current?.focus();
    field.current?.select();
  }, [locked]);
  return (
    <EmptyState icon={Lock} title="This PDF needs a password">
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          answered.value = locked;
          locked.answer(field.current?.value ?? '');
        }}
      >
        <input
          ref={field}
          type="password"
          aria-label="Password"
          aria-invalid={locked.wasWrong}
          readOnly={isChecking}
          autocomplete="off"
          required
        />
        <Button type="submit" look="primary" disabled={isChecking}>
          Open
        </Button>
      </form>
      {locked.wasWrong && !isChecking ? (
        <p class="problem" role="alert">
          That password is wrong. Try again.
        </p>
      ) : (
        <p>{isChecking ? 'Checking…' : 'ARGUS does not store it.'}</p>
      )}
      <div class="row wrap ways-out">
        <WaysOut arrival={locked.arrival} look="link" />
      </div>
    </EmptyState>
  );
}

/** For a PDF that the user came to by its address. A PDF within a page must not replace that page. */
function KeptCopyOffer({ arrival, look }: { arrival?: Arrival; look: 'primary' | 'link' }): JSX.Element | null {
  const kept = useSignal<string | undefined>(undefined);
  const url = arrival?.place === 'embedded' ? '' : arrival?.url;
  useEffect(() => {
    kept.value = undefined;
    if (url) void sendMessage('keptPdfAt', url).then((hash) => (kept.value = hash));
  }, [url]);
  const hash = kept.value;
  return hash ? (
    <Button look={look} onClick={() => openKeptCopy(hash)}>
      Open the kept copy
    </Button>
  ) : null;
}

function Waiting({ current }: { current: Exclude<Stage, { is: 'open' }> }): JSX.Element {
  switch (current.is) {
    case 'loading':
      return (
        <div class="reader-loading stack">
          <progress aria-label="Opening the PDF" value={current.share} />
          <KeptCopyOffer arrival={current.arrival} look="link" />
        </div>
      );
    case 'locked':
      return <PasswordForm locked={current} />;
    case 'choosing':
      return (
        <EmptyState icon={FileText} title="Read a PDF">
          <p>Drop a file here, or choose one. It stays on this computer.</p>
          <FilePicker />
        </EmptyState>
      );
    case 'failed':
      return (
        <EmptyState icon={FileX} title="This PDF cannot be opened">
          <p role="alert">{current.reason}</p>
          <div class="row wrap ways-out">
            <KeptCopyOffer arrival={current.arrival} look="primary" />
            {current.arrival.place === 'own-page' && <FilePicker />}
            <WaysOut arrival={current.arrival} />
          </div>
        </EmptyState>
      );
  }
}

function Remedies(): JSX.Element | null {
  const current = stage.value;
  return current.is === 'open' ? <WaysOut arrival={current.reading.arrival} /> : null;
}

export const READER_ADVICE = { reassurance: 'Your captures are safe.', Remedies };

export function Reader(): JSX.Element {
  const current = stage.value;
  if (current.is === 'open')
    return (
      <Boundary key={current.reading} name="This PDF" fills>
        <DocumentView reading={current.reading} />
      </Boundary>
    );
  return (
    <main class="reader-waiting">
      <h1 class="visually-hidden">ARGUS reader</h1>
      <Waiting current={current} />
    </main>
  );
}
