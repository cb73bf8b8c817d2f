import { useSignal } from '@preact/signals';
import { FileCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useQuery } from '@/components/library/use-query';
import { useOffer } from '@/components/ui/actions';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { EmptyState } from '@/components/ui/EmptyState';
import { pickFiles } from '@/components/ui/pick-files';
import { tell } from '@/components/ui/Snackbar';
import { useTypedText } from '@/components/ui/use-typed-text';
import { VirtualList } from '@/components/ui/VirtualList';
import { sendMessage } from '@/lib/browser/messages';
import { type CheckedQuotation, STATES, summaryOf } from '@/lib/critique/draft/check-draft';
import { decodeDraft, MAX_DRAFT_BYTES } from '@/lib/critique/draft/draft-file';
import { checkInWorker } from '@/lib/critique/jobs/check-in-worker';
import { storedDraft } from '@/lib/critique/store/draft';
import { messageOf } from '@/lib/text/refusal';
import { OPEN_DRAFT } from './commands';
import { QuotationCard } from './QuotationCard';
import './draft.css';

const TYPING_PAUSE_MS = 400;

function selectInDraft(field: HTMLTextAreaElement, { line, quote }: CheckedQuotation): void {
  const lines = field.value.split('\n');
  const lineStart = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const [opening = ''] = quote.split('\n', 1);
  const start = lineStart + Math.max(0, lines[line - 1]?.indexOf(opening) ?? 0);
  // A field scrolls to its caret when it takes the focus, and to a selection never.
  field.setSelectionRange(start, start);
  field.focus();
  field.setSelectionRange(start, start + opening.length);
}

function DraftEditor({ stored }: { stored: string }): JSX.Element {
  const typing = useTypedText(stored, (edit) => sendMessage('saveDraft', edit));
  const field = typing.ref;
  const draft = useSignal(stored);
  useEffect(() => void (draft.value = field.current?.value ?? stored), [stored]);
  const result = useSignal<{ text: string; checked: CheckedQuotation[] } | undefined>(undefined);
  const problem = useSignal('');
  const text = draft.value;
  // From the palette, the next key is meant for the draft. From the list of views, the focus is the user's to move.
  useEffect(() => void (document.activeElement === document.body && field.current?.focus()), []);

  useEffect(() => {
    const stale = new AbortController();
    problem.value = '';
    const timer = setTimeout(async () => {
      try {
        const [checked = []] = await checkInWorker([text], stale.signal);
        result.value = { text, checked };
      } catch (error) {
        if (!stale.signal.aborted) [problem.value, result.value] = [messageOf(error), { text, checked: [] }];
      }
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [text]);

  function onInput(): void {
    typing.onInput();
    draft.value = field.current?.value ?? '';
  }

  function replace(whole: string): void {
    if (field.current) field.current.value = whole;
    onInput();
    void typing.onBlur();
  }

  async function open(file: File | undefined): Promise<void> {
    try {
      if (!file) return;
      const opened = decodeDraft(new Uint8Array(await file.slice(0, MAX_DRAFT_BYTES + 1).arrayBuffer()));
      const earlier = draft.value;
      replace(opened);
      if (earlier.trim() && earlier !== draft.value)
        tell({ text: `${file.name} took your draft’s place`, action: { label: 'Undo', run: () => replace(earlier) } });
    } catch (error) {
      problem.value = `Cannot read ${file?.name}. ${messageOf(error)}.`;
    }
  }

  const pickAndOpen = async (): Promise<void> => open((await pickFiles({ accept: '.md,.markdown,.qmd,.txt,.tex' }))[0]);
  useOffer('Draft', [{ ...OPEN_DRAFT, run: pickAndOpen }]);

  const isStale = text.trim() !== '' && result.value?.text !== text;
  const checked = STATES.flatMap((state) => result.value?.checked.filter((each) => each.state === state) ?? []);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Open a file does the same from the keyboard
    <div
      class="draft"
      onDragOver={(event) => event.dataTransfer?.types.includes('Files') && event.preventDefault()}
      onDrop={(event) => {
        const file = event.dataTransfer?.files[0];
        if (!file) return;
        event.preventDefault();
        event.stopPropagation();
        void open(file);
      }}
    >
      <header class="row wrap">
        <h1 class="grow">Draft</h1>
        <Button icon={OPEN_DRAFT.icon} onClick={pickAndOpen}>
          {OPEN_DRAFT.label}
        </Button>
      </header>
      <textarea
        {...typing}
        class="reading"
        dir="auto"
        aria-label="Draft"
        placeholder="Paste your draft here, or drop a Markdown or text file."
        spellcheck={false}
        onInput={onInput}
      />
      <section class="draft-results" aria-label="Quotations" aria-busy={isStale}>
        {problem.value && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <p class="quiet" role="status">
          {isStale ? 'Checking…' : checked.length > 0 && summaryOf(checked)}
        </p>
        {checked.length > 0 ? (
          <VirtualList data={checked}>
            {(each) => (
              <div class="draft-result" key={`${each.line} ${each.quote}`}>
                <Boundary name="This quotation" retryOn={each}>
                  <QuotationCard checked={each}>
                    <Button look="link" onClick={() => field.current && selectInDraft(field.current, each)}>
                      Line {each.line}
                    </Button>
                  </QuotationCard>
                </Boundary>
              </div>
            )}
          </VirtualList>
        ) : (
          <EmptyState
            icon={FileCheck}
            title={text.trim() && !isStale ? 'No quotations found' : 'Catch every bent quote'}
          >
            <p>
              Whatever stands in quotation marks or after a <code>&gt;</code> is compared with your whole library, word
              by word. No model is used, and the draft stays on this computer.
            </p>
          </EmptyState>
        )}
      </section>
    </div>
  );
}

export function DraftView(): JSX.Element | null {
  const stored = useQuery(storedDraft, []);
  return stored === undefined ? null : <DraftEditor stored={stored} />;
}
