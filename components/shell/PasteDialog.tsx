import type { JSX } from 'preact';
import { KeptTextArea } from '@/components/library/KeptTextArea';
import { perform } from '@/components/library/perform';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { storedValue } from '@/lib/browser/stored-value';
import { readingTab, type Tab } from '@/lib/browser/tabs';
import { saveQuote } from '@/lib/capture/store/save-quote';
import { shownUrl, workInReader } from '@/lib/documents/browser/kinds';
import type { Quote } from '@/lib/model/capture';
import { newCaptureId } from '@/lib/model/ids';
import { locatorAt } from '@/lib/model/locator-fields';
import { now } from '@/lib/model/time';
import { WEIGHT_WORDS, WEIGHTS, type Weight } from '@/lib/model/weight';
import { Refusal } from '@/lib/text/refusal';

const typedQuote = storedValue('session', 'typedQuote', '');

/** `shown` is the work in the reader beside the panel, which knows its own record and keeps its file. */
async function save(form: FormData, tab?: Tab, shown?: Quote): Promise<void> {
  const [text = '', url = '', title = ''] = ['text', 'url', 'title'].map((name) => String(form.get(name)).trim());
  if (!text) throw new Refusal('Paste the passage first.');
  const createdAt = now();
  const isOfShown = shown && url === (tab?.url ?? '') && title === (tab?.title ?? '').trim();
  // The page in view need not be the one that the words are on.
  const quote = isOfShown
    ? { text, locator: { kind: shown.locator.kind }, metadata: shown.metadata }
    : { text, locator: locatorAt(url), metadata: { kind: 'web' as const, url, title } };
  await perform(
    saveQuote({ id: newCaptureId(createdAt), createdAt, quote, weight: form.get('weight') as Weight }),
    'Saved',
  );
}

function PasteDialog({ tab, shown }: { tab?: Tab; shown?: Quote }): JSX.Element {
  return (
    <Dialog title="Paste a quote" submitLabel="Save" onSubmit={(form) => save(form, tab, shown)}>
      <KeptTextArea
        kept={typedQuote}
        name="text"
        class="reading"
        aria-label="Quote"
        placeholder="The source’s exact words"
        dir="auto"
        rows={6}
        required
      />
      <label class="field">
        Weight
        <select name="weight">
          {WEIGHTS.map((weight) => (
            <option key={weight} value={weight}>
              {WEIGHT_WORDS[weight]}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        Source title
        <input name="title" defaultValue={tab?.title} />
      </label>
      <label class="field">
        Source link
        <input name="url" type="url" defaultValue={tab?.url} />
      </label>
    </Dialog>
  );
}

/** For text that no script can read. The source starts as the page being read. */
export async function askForPastedQuote(): Promise<void> {
  const tab = await readingTab();
  const url = await shownUrl(tab?.url ?? '');
  const shown = tab && (await workInReader(tab).catch(() => undefined));
  const address = /^(https?|file):/.test(url) ? url : '';
  openDialog(<PasteDialog tab={tab && (address || shown) ? { ...tab, url: address } : undefined} shown={shown} />);
}
