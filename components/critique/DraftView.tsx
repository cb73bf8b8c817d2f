import { useSignal } from '@preact/signals';
import { Download, FileCheck } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useQuery } from '@/components/library/use-query';
import { useOffer } from '@/components/ui/actions';
import { Button } from '@/components/ui/Button';
import { download } from '@/components/ui/download';
import { EmptyState } from '@/components/ui/EmptyState';
import { carriesFiles, pickFiles } from '@/components/ui/pick-files';
import { useTypedText } from '@/components/ui/use-typed-text';
import { sendMessage } from '@/lib/browser/messages';
import { summaryOf } from '@/lib/critique/draft/checked-draft';
import { type DraftFinding, wordsOfFinding } from '@/lib/critique/draft/findings';
import { writeDraftReport } from '@/lib/critique/draft/report';
import { openDraftFile } from '@/lib/critique/jobs/read-draft';
import { keepOpenedDraft, type OpenedDraft, storedDraft, storedOpenedDraft } from '@/lib/critique/store/draft';
import { messageOf } from '@/lib/text/refusal';
import { OPEN_DRAFT } from './commands';
import { DraftFindings } from './DraftFindings';
import { OpenedDocument } from './OpenedDocument';
import { keepKeysCited } from './QuotationCard';
import { useDraftCheck } from './use-draft-check';
import './draft.css';

/** It needs a finished check, so the palette lists it only while Draft is open. */
const SAVE_REPORT = { id: 'draft.report', label: 'Save report', icon: Download };

const ACCEPTED = '.docx,.docm,.tex,.ltx,.md,.markdown,.qmd,.rmd,.txt';

/** Selects a finding's words, or their whole line where LaTeX writes them otherwise. */
function selectInDraft(field: HTMLTextAreaElement, finding: DraftFinding): void {
  const lines = field.value.split('\n');
  const line = lines[finding.line - 1] ?? '';
  const lineStart = lines.slice(0, finding.line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const [opening = ''] = wordsOfFinding(finding).split('\n', 1);
  const [firstWords = ''] = /^[\w ]{8,}/.exec(opening) ?? [];
  const words = [opening, firstWords].find((each) => each && line.includes(each)) ?? line;
  const start = lineStart + line.indexOf(words);
  // A field scrolls to its caret when it takes the focus, and to a selection never.
  field.setSelectionRange(start, start);
  field.focus();
  field.setSelectionRange(start, start + words.length);
}

function DraftChecker({ stored, opened }: { stored: string; opened: OpenedDraft | null }): JSX.Element {
  const typing = useTypedText(stored, (edit) => sendMessage('saveDraft', edit));
  const field = typing.ref;
  const typed = useSignal(stored);
  useEffect(() => void (typed.value = field.current?.value ?? stored), [stored]);
  // From the palette, the next key is meant for the draft. From the list of views, the focus is the user's to move.
  useEffect(() => void (document.activeElement === document.body && field.current?.focus()), []);

  const { draft, checked, gaps = [], problem, isStale } = useDraftCheck(opened?.draft ?? typed.value);
  const findings = checked ? [...checked.quotations, ...checked.citations, ...checked.runs] : [];
  const sought = useSignal<{ finding: DraftFinding; opened: OpenedDraft } | undefined>(undefined);
  const opening = useSignal<{ name: string; stop: AbortController } | undefined>(undefined);
  const fileProblem = useSignal('');
  const tools = useRef<HTMLDivElement>(null);
  useEffect(() => () => opening.value?.stop.abort(), []);

  function onInput(): void {
    typing.onInput();
    typed.value = field.current?.value ?? '';
    fileProblem.value = '';
  }

  async function open([file, ...others]: File[]): Promise<void> {
    if (!file) return;
    const { name } = file;
    const stop = new AbortController();
    opening.value?.stop.abort();
    opening.value = { name, stop };
    fileProblem.value = '';
    try {
      await keepOpenedDraft(await openDraftFile(file, stop.signal));
      if (others.length > 0) fileProblem.value = `Draft checks one file at a time, so only ${name} was opened.`;
    } catch (error) {
      if (!stop.signal.aborted) fileProblem.value = `Cannot read ${name}. ${messageOf(error).replace(/\.?$/, '.')}`;
    }
    if (opening.value?.stop === stop) opening.value = undefined;
  }

  async function close(): Promise<void> {
    await keepOpenedDraft(null);
    tools.current?.querySelector('button')?.focus();
  }

  async function saveReport(): Promise<void> {
    if (!checked || !draft) return;
    const date = new Date().toLocaleDateString('en', { dateStyle: 'long' });
    const report = writeDraftReport({ checked, format: draft.format, name: opened?.name, date, gaps });
    const name = opened?.name.replace(/\.\w+$/, '') ?? 'draft';
    download(`${name} check`, 'md', new Blob([report], { type: 'text/markdown' }));
    await keepKeysCited(findings);
  }

  function show(finding: DraftFinding): void {
    if (opened) sought.value = { finding, opened };
    else if (field.current) selectInDraft(field.current, finding);
  }

  const pickAndOpen = async (): Promise<void> => open(await pickFiles({ accept: ACCEPTED }));
  const lacksReport = isStale || !checked;
  useOffer('Check a draft', [
    { ...OPEN_DRAFT, run: pickAndOpen },
    { ...SAVE_REPORT, disabled: lacksReport, run: saveReport },
  ]);

  // The counts under it show the rest.
  const summary = checked && findings.length > 0 && summaryOf(checked);
  const activity = opening.value ? `Reading ${opening.value.name}…` : isStale && 'Checking…';
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Open a file does the same from the keyboard
    <div
      class="draft"
      onDragOver={(event) => carriesFiles(event) && event.preventDefault()}
      onDrop={(event) => {
        if (!carriesFiles(event)) return;
        event.preventDefault();
        event.stopPropagation();
        void open([...event.dataTransfer.files]);
      }}
    >
      <header class="row wrap">
        <h1>Check a draft</h1>
        <div class="row" ref={tools}>
          <Button icon={OPEN_DRAFT.icon} onClick={pickAndOpen}>
            {OPEN_DRAFT.label}
          </Button>
          <Button icon={SAVE_REPORT.icon} disabled={lacksReport} onClick={saveReport}>
            {SAVE_REPORT.label}
          </Button>
        </div>
      </header>
      <textarea
        {...typing}
        hidden={!!opened}
        class="reading"
        dir="auto"
        aria-label="Draft"
        placeholder="Paste your draft here, or drop a Word, LaTeX or Markdown file."
        spellcheck={false}
        onInput={onInput}
      />
      {opened && (
        <OpenedDocument
          file={opened}
          sought={sought.value?.opened === opened ? sought.value : undefined}
          coversText={!!typed.value.trim()}
          onClose={close}
        />
      )}
      <section class="draft-results" aria-label="Quotations" aria-busy={isStale}>
        {(fileProblem.value || problem) && (
          <p class="problem" role="alert">
            {fileProblem.value || problem}
          </p>
        )}
        <p class="draft-status quiet" role="status">
          {activity || summary}
        </p>
        {gaps.map((gap) => (
          <p key={gap} class="draft-gap small">
            {gap}
          </p>
        ))}
        {draft && checked && findings.length > 0 ? (
          <DraftFindings key={opened?.name} checked={checked} format={draft.format} onShow={show} />
        ) : (
          <EmptyState icon={FileCheck} title={checked ? 'No quotations found' : 'Catch every misquotation'}>
            <p>
              Each quotation is compared with your quotes and the whole of your sources, word by word, and then its
              citation and page. No model is used, and the draft stays on this computer.
            </p>
          </EmptyState>
        )}
      </section>
    </div>
  );
}

export function DraftView(): JSX.Element | null {
  const stored = useQuery(storedDraft, []);
  const opened = useQuery(storedOpenedDraft, []);
  return stored === undefined || opened === undefined ? null : <DraftChecker stored={stored} opened={opened} />;
}
