import { FileText, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { IconButton } from '@/components/ui/Button';
import { type ShownParagraph, shownParagraphs, shownWords } from '@/lib/critique/draft/files/word-paragraphs';
import { type DraftFinding, wordsOfFinding } from '@/lib/critique/draft/findings';
import type { OpenedDraft } from '@/lib/critique/store/draft';

interface Props {
  file: OpenedDraft;
  /** A new object each time that the user asks to see one. */
  sought?: { finding: DraftFinding };
  coversText: boolean;
  onClose(): void;
}

function withMark(text: string, words: string): JSX.Element | string {
  const start = text.indexOf(words);
  if (start < 0) return text;
  return (
    <>
      {text.slice(0, start)}
      <mark>{words}</mark>
      {text.slice(start + words.length)}
    </>
  );
}

const shownLines = (whole: string): ShownParagraph[] =>
  whole.split(/\r\n?|\n/).flatMap((text, index) => (text.trim() ? { number: index + 1, kind: 'prose', text } : []));

/** A text file as it was typed, or a Word document as the check read it, with the numbers that findings name. */
export function OpenedDocument({
  file: { name, draft, text: whole },
  sought,
  coversText,
  onClose,
}: Props): JSX.Element {
  const pages = useRef<HTMLElement>(null);
  const paragraphs = useMemo(() => (whole === undefined ? shownParagraphs(draft) : shownLines(whole)), [draft, whole]);
  const asShown = (words: string): string =>
    whole === undefined ? shownWords(words) : (words.split('\n', 1)[0] ?? '');
  useEffect(() => {
    const shown = pages.current?.querySelector('mark') ?? pages.current?.querySelector('[aria-current]');
    shown?.scrollIntoView({ block: 'start' });
  }, [sought]);

  const shown = useMemo(
    () =>
      paragraphs.map(({ number, kind, text }, index) => {
        const isSought = sought?.finding.line === number;
        return (
          <p key={index} class="reading" dir="auto" data-kind={kind} aria-current={isSought || undefined}>
            <span class="draft-number">{number}</span>
            {isSought ? withMark(text, asShown(wordsOfFinding(sought.finding))) : text}
          </p>
        );
      }),
    [paragraphs, sought],
  );

  return (
    <div class="draft-file">
      <header class="row">
        <FileText aria-hidden />
        <div class="grow field">
          <bdi class="truncate">{name}</bdi>
          <span class="quiet small">
            After a change in {whole === undefined ? 'Word' : 'your editor'}, open it again.
            {whole === undefined && ' Citations can look shorter here.'}
            {coversText && ' Close it to return to your pasted text.'}
          </span>
        </div>
        <IconButton icon={X} label={`Close ${name}`} onClick={onClose} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section ref={pages} aria-label={`Text of ${name}`} tabIndex={0}>
        {shown.length > 0 ? shown : <p class="quiet">It has no text.</p>}
      </section>
    </div>
  );
}
