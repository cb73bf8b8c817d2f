import { WithFormulas } from '@/components/cards/WithFormulas';
import { saveWithNote } from '@/components/critique/saving';
import { perform } from '@/components/library/perform';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { tell } from '@/components/ui/Snackbar';
import type { ChatAction } from '@/lib/ask/chat-actions';
import { chatFor } from '@/lib/ask/jobs/chat-state';
import { keepAnswer } from '@/lib/ask/store/chat';
import { sendMessage } from '@/lib/browser/messages';
import { isReadingMatter, lastReadTab, type Tab } from '@/lib/browser/tabs';
import { critiquePage, critiqueRuns } from '@/lib/critique/jobs/critique-runs';
import { getCritique } from '@/lib/critique/store/critiques';
import { quoteIn } from '@/lib/documents/browser/read-tab';
import { tabBeside } from '@/lib/documents/browser/reading-url';
import type { Quote } from '@/lib/model/capture';
import { standingFindings } from '@/lib/model/critique/critique';
import { pageKey } from '@/lib/model/page-key';
import { counted } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';

type Theme = { id: string; sessionId: string };

/** In the workspace, the tab beside Ask is the workspace itself. */
async function currentPage(): Promise<Tab> {
  const beside = await tabBeside();
  const tab = beside && isReadingMatter(beside.url) ? beside : await lastReadTab();
  if (!tab) throw new Refusal('Open a chat, an article or a PDF first.');
  return tab;
}

async function selectionIn(tab: Tab): Promise<Quote> {
  const quote = await sendMessage('readSelectionIn', tab);
  if (!quote) throw new Refusal('Select some words on the page first.');
  return quote;
}

async function analysePage(tab: Tab): Promise<void> {
  const key = pageKey(tab.url);
  tell({ text: `Checking ${tab.title}…` });
  await critiquePage(tab);
  const problem = critiqueRuns.value[key]?.problem;
  if (problem) throw new Refusal(problem);
  const { length } = standingFindings(await getCritique(key));
  tell({ text: `${counted(length, 'finding')} on the page. The panel’s Check tab lists them.` });
}

async function summariseSelection(tab: Tab, { id: themeId, sessionId }: Theme): Promise<void> {
  const { text, metadata, modelWritten } = await selectionIn(tab);
  const { asking } = chatFor(themeId);
  const answer = await asking.ask({
    text: 'Summarise the attached selection.',
    scope: { level: 'theme', sessionId, themeId },
    attachments: [{ label: metadata.title || 'The selection', text, modelWritten }],
  });
  if (!answer) return;
  await perform(keepAnswer(themeId, answer));
  asking.state.value = undefined;
}

async function annotate(tab: Tab, words: string | undefined, note: string): Promise<void> {
  const quote = words ? await quoteIn(tab, words) : await selectionIn(tab);
  openDialog(
    <Dialog
      title="Annotate a passage"
      submitLabel="Save"
      onSubmit={(form) => saveWithNote(quote, String(form.get('note')))}
    >
      <blockquote class="reading clamped" dir="auto">
        <WithFormulas text={quote.text} of={quote} />
      </blockquote>
      <label class="field">
        Private note
        <textarea name="note" dir="auto" rows={3} defaultValue={note} />
      </label>
    </Dialog>,
  );
}

async function exportConcepts(tab: Tab, format: 'svg' | 'png' | 'json'): Promise<void> {
  const critique = await getCritique(pageKey(tab.url));
  if (!critique?.concepts.length) throw new Refusal('This page has no graph of concepts yet. Analyse it first.');
  const { ConceptGraphView: ConceptGraph } = await import('@/components/critique/ConceptGraphView');
  openDialog(
    <Dialog title={critique.title} wide>
      <div class="exported-graph">
        <ConceptGraph critique={critique} tab={tab} exportAs={format} />
      </div>
    </Dialog>,
  );
}

export async function runAction(action: ChatAction, theme: Theme): Promise<void> {
  const tab = await currentPage();
  switch (action.name) {
    case 'analyse_page':
      return analysePage(tab);
    case 'summarise_selection':
      return summariseSelection(tab, theme);
    case 'annotate_passage':
      return annotate(tab, action.input.words, action.input.note);
    case 'export_graph':
      return exportConcepts(tab, action.input.format);
  }
}
