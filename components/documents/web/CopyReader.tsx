import { useSignal } from '@preact/signals';
import { FileX } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { RetakeBar } from '@/components/capture/corrections/RetakeBar';
import { useQuery } from '@/components/library/use-query';
import { Boundary } from '@/components/ui/Boundary';
import { Button } from '@/components/ui/Button';
import { EmptyState } from '@/components/ui/EmptyState';
import { tell } from '@/components/ui/Snackbar';
import { type SoughtInCopy, takeSought, type WordsInCopy } from '@/lib/browser/sought-in-copy';
import { getCopy, type ListedCopy, quotesOfPage } from '@/lib/documents/files/store/source-copies';
import { articleOfCopy } from '@/lib/documents/web/page/article-of-copy';
import { confineTextTo } from '@/lib/documents/web/page/dom/shadow-root';
import { Highlighter } from '@/lib/documents/web/page/highlights/highlighter';
import { scrollToRange } from '@/lib/documents/web/page/highlights/scroll';
import type { Highlight } from '@/lib/model/highlight';
import { dropIfDamaged, readFile } from '@/lib/store/kept-files';
import { copyDate } from '../copies/WhatChanged';
import { CopyBar } from './CopyBar';
import { onScreen, ShownCopy } from './shown-copy';
import './copy-reader.css';

const DELETED = 'It has been deleted, and can be restored from the trash. Your quotes from it are safe.';
const NOT_HERE =
  'Its file is not in this browser. It comes by sync once the other computer has sent it, or with a backup that holds it.';

const PAGE_IS = { gone: 'The page is gone.', unreachable: 'The page could not be reached.' };

/** Nothing while it is being read, and a sentence where there is no article to show. */
function useCopy(hash: string): { copy: ListedCopy; article: HTMLElement } | string | undefined {
  const found = useQuery(async () => ({ copy: await getCopy(hash) }), [hash]);
  const copy = found?.copy?.type === 'text/html' ? found.copy : undefined;
  const article = useSignal<HTMLElement | undefined>(undefined);
  useEffect(() => {
    if (!copy?.isHere || article.peek()) return;
    void dropIfDamaged(hash).then(async () => {
      const file = await readFile(hash);
      article.value = file && articleOfCopy(await file.text(), copy.url);
    });
  }, [copy?.isHere]);
  if (!found) return undefined;
  if (!copy?.isHere) return copy ? NOT_HERE : DELETED;
  return article.value && { copy, article: article.value };
}

function Article({ copy, article }: { copy: ListedCopy; article: HTMLElement }): JSX.Element {
  const sheet = useRef<HTMLDivElement>(null);
  const hasTitle = useMemo(() => !!article.querySelector('h1'), [article]);
  useLayoutEffect(() => sheet.current?.replaceChildren(article), [article]);
  return (
    <main class="copy-sheet">
      {!hasTitle && (
        <h1 class="copy-title" dir="auto">
          {copy.title}
        </h1>
      )}
      <div ref={sheet} />
      {copy.problem && <footer class="copy-lacks quiet">{copy.problem}</footer>}
    </main>
  );
}

function Absent({ reason }: { reason: string }): JSX.Element {
  return (
    <main class="copy-absent">
      <EmptyState icon={FileX} title="This copy cannot be opened">
        <p role="alert">{reason}</p>
      </EmptyState>
    </main>
  );
}

let highlighter: Highlighter | undefined;

/** What a copy lacks says nothing of the live page, so nothing is reported. */
function paint(highlights: Highlight[], soughtId?: string): void {
  highlighter ??= new Highlighter({
    onChecked() {},
    onClick: (...clicked) => globalThis.argusBars?.atHighlight(...clicked),
    rangeOf: () => undefined,
    isRetired: () => false,
  });
  if (soughtId) highlighter.scrollTo(soughtId);
  highlighter.show(highlights);
}

async function selectWords(shown: ShownCopy, { anchor }: WordsInCopy): Promise<void> {
  getSelection()?.removeAllRanges();
  // A picture above the words would push them out of view as it got its size.
  await Promise.allSettled([...shown.article.querySelectorAll('img')].map((picture) => picture.decode()));
  const range = shown.rangeOfWords(anchor);
  if (!range) return tell({ text: 'Those words could not be found in this copy.', failed: true });
  (document.activeElement as HTMLElement | null)?.blur();
  scrollToRange(range);
  getSelection()?.addRange(range);
}

function OpenCopy({ copy, article }: { copy: ListedCopy; article: HTMLElement }): JSX.Element {
  const shown = useMemo(() => new ShownCopy(copy, article), [article]);
  const sought = useSignal<SoughtInCopy>({});
  const isNoteRead = useSignal(false);
  const scrolledFor = useRef<SoughtInCopy | undefined>(undefined);
  const { captureId, pageIs } = sought.value;
  const captures = useQuery(() => quotesOfPage(copy, captureId), [copy.sourceId, captureId]);

  useLayoutEffect(() => {
    const stop = new AbortController();
    document.title = `${copy.title} (kept copy)`;
    confineTextTo(article);
    onScreen.shown = shown;
    takeSought((asked) => {
      [sought.value, isNoteRead.value] = [asked, false];
      if (asked.words) void selectWords(shown, asked.words);
    }, stop.signal);
    return () => {
      stop.abort();
      onScreen.shown = undefined;
      paint([]);
    };
  }, [shown]);

  useEffect(() => {
    const isDue = scrolledFor.current !== sought.value && captures?.some(({ id }) => id === captureId);
    if (isDue) scrolledFor.current = sought.value;
    paint(shown.highlightsOf(captures ?? []), isDue ? captureId : undefined);
  }, [captures, sought.value]);

  return (
    <>
      <div class="copy-top" data-argus-overlay>
        <Boundary name="The bar">
          <CopyBar copy={copy} />
        </Boundary>
        {pageIs && !isNoteRead.value && (
          <p class="copy-note row wrap" role="status">
            <span>
              <strong>{PAGE_IS[pageIs]}</strong> This is the copy that ARGUS kept on {copyDate(copy)}.
            </span>
            <Button look="link" onClick={() => (isNoteRead.value = true)}>
              Dismiss
            </Button>
          </p>
        )}
        <Boundary name="A notice">
          <RetakeBar class="copy-note" onReplaced={() => getSelection()?.removeAllRanges()} />
        </Boundary>
      </div>
      <Article copy={copy} article={article} />
    </>
  );
}

export function CopyReader({ hash }: { hash: string }): JSX.Element | null {
  const found = useCopy(hash);
  return typeof found === 'string' ? <Absent reason={found} /> : found ? <OpenCopy {...found} /> : null;
}

/** The article alone. Another screen shows it in a frame, which puts it under this page's ban on requests. */
export function CopyPreview({ hash }: { hash: string }): JSX.Element | null {
  const found = useCopy(hash);
  return typeof found === 'string' ? <Absent reason={found} /> : found ? <Article {...found} /> : null;
}
