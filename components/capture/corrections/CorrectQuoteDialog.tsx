import { TextSelect, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { perform } from '@/components/library/perform';
import { Button } from '@/components/ui/Button';
import { closeDialog, Dialog } from '@/components/ui/Dialog';
import { correctQuote, restoreOriginal } from '@/lib/capture/store/corrections';
import { hasPictures } from '@/lib/documents/jobs/kinds';
import { pagesOf } from '@/lib/documents/kinds';
import { type Capture, DOUBT_WORDS } from '@/lib/model/capture';
import { MAX_NAME_LENGTH } from '@/lib/model/limits';
import { unlessChanged } from '@/lib/store/unless-changed';
import { PassagePictures } from './PassagePictures';
import './corrections.css';

export function CorrectQuoteDialog({ capture, onRetake }: { capture: Capture; onRetake(): unknown }): JSX.Element {
  const { id, doubt, correction } = capture;
  const shownPage = pagesOf(capture).replace(/^pp?\. /, '');

  const seen = useRef({ table: 'captures' as const, id, row: capture }).current;

  async function save(form: FormData): Promise<void> {
    // A field gives every line break as a carriage return and a line feed.
    const typed = String(form.get('text')).replaceAll('\r\n', '\n');
    const text = typed === capture.text.replace(/\r\n?/g, '\n') ? capture.text : typed.trim();
    const page = String(form.get('page'))
      .trim()
      .replace(/^(pp?\.|pages?)\s*/i, '')
      .replace(/(?<=\w)\s*(--?|[–—])\s*(?=\w)/, '–');
    const pageLabel = page === shownPage ? capture.locator.pageLabel : page;
    const isSame = text === capture.text && pageLabel === capture.locator.pageLabel;
    const command = unlessChanged(
      seen,
      (row) => ({ Words: row.text, Page: pagesOf(row) }),
      correctQuote(id, { text, pageLabel }),
    );
    if (!isSame || doubt) await perform(command, isSame ? 'Quote confirmed' : 'Quote corrected');
  }

  const closingFirst = (act: () => unknown) => (): unknown => {
    closeDialog();
    return act();
  };

  return (
    <Dialog title="Correct the quote" wide submitLabel="Save" onSubmit={save}>
      {doubt && <p class="quiet">{DOUBT_WORDS[doubt]}</p>}
      <div class="correction">
        {hasPictures(capture) && <PassagePictures capture={capture} />}
        <div class="stack">
          <label class="field">
            Words
            <textarea name="text" class="reading" dir="auto" required autofocus defaultValue={capture.text} />
          </label>
          <div class="row wrap correction-tools">
            <label class="field">
              Page, as printed
              <input name="page" size={10} maxLength={MAX_NAME_LENGTH} defaultValue={shownPage} autocomplete="off" />
            </label>
            <Button icon={TextSelect} onClick={closingFirst(onRetake)}>
              Select it again
            </Button>
          </div>
          {correction && (
            <section class="field correction-original" aria-label="The original">
              <p class="row quiet small">
                <span class="grow">{['As first saved', pagesOf(correction.original)].filter(Boolean).join(', ')}</span>
                <Button
                  look="link"
                  icon={Undo2}
                  onClick={closingFirst(() => perform(restoreOriginal(id), 'Original restored'))}
                >
                  Restore it
                </Button>
              </p>
              <blockquote class="reading" dir="auto">
                {correction.original.text}
              </blockquote>
            </section>
          )}
        </div>
      </div>
    </Dialog>
  );
}
