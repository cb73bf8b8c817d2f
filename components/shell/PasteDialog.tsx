import type { JSX } from 'preact';
import { KeptTextArea } from '@/components/library/KeptTextArea';
import { perform } from '@/components/library/perform';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { storedValue } from '@/lib/browser/stored-value';
import { readingTab, type Tab } from '@/lib/browser/tabs';
import { saveQuote } from '@/lib/capture/store/save-quote';
import { shownUrl } from '@/lib/documents/browser/kinds';
import { newCaptureId } from '@/lib/model/ids';
import { locatorAt } from '@/lib/model/locator-fields';
import { now } from '@/lib/model/time';
import { WEIGHT_WORDS, WEIGHTS, type Weight } from '@/lib/model/weight';
import { Refusal } from '@/lib/text/refusal';

const typedQuote = storedValue('session', 'typedQuote', '');

async function save(form: FormData): Promise<void> {
  const [text = '', url = '', title = ''] = ['text', 'url', 'title'].map((name) => String(form.get(name)).trim());
  if (!text) throw new Refusal('Paste the passage first.');
  const createdAt = now();
  const quote = { text, locator: locatorAt(url), metadata: { kind: 'web' as const, url, title } };
  await perform(
    saveQuote({ id: newCaptureId(createdAt), createdAt, quote, weight: form.get('weight') as Weight }),
    'Saved',
  );
}

function PasteDialog({ tab }: { tab?: Tab }): JSX.Element {
  return (
    <Dialog title="Paste a quote" submitLabel="Save" onSubmit={save}>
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
  openDialog(<PasteDialog tab={tab && /^(https?|file):/.test(url) ? { ...tab, url } : undefined} />);
}
