import { signal } from '@preact/signals';
import { perform } from '@/components/library/perform';
import type { Attachment } from '@/lib/ask/jobs/ask';
import { createAsking } from '@/lib/ask/jobs/asking';
import { keepAnswer } from '@/lib/ask/store/chat';
import { sendMessage } from '@/lib/browser/messages';
import { isByModel, pagesOf } from '@/lib/documents/kinds';
import type { Answer } from '@/lib/model/answer';
import type { CurrentCapture } from '@/lib/model/current-capture';
import type { Theme } from '@/lib/model/filing';
import { finder as inWorker } from '@/lib/search/jobs/finder-client';
import type { Finder } from '@/lib/search/store/finder';
import { fromDataUrl } from '@/lib/text/data-url';

let inFrame: Promise<Finder> | undefined;

function here(): Promise<Finder> {
  inFrame ??= import('@/lib/search/store/finder').then(({ createFinder }) => createFinder());
  return inFrame;
}

/** On a site with a cross-origin embedder policy, the browser starts no Worker for the frame. */
const composerFinder: Finder = {
  ...inWorker,
  find: (wanted) => inWorker.find(wanted).catch(async () => (await here()).find(wanted)),
  sample: (wanted) => inWorker.sample(wanted).catch(async () => (await here()).sample(wanted)),
  unembedded: (wanted) => inWorker.unembedded(wanted).catch(async () => (await here()).unembedded(wanted)),
};

export const asking = createAsking(composerFinder);

/** The answers so far, oldest first. They are in this frame alone until the user keeps them. */
export const answers = signal<Answer[]>([]);

async function toAttachment({ quote, picture }: CurrentCapture): Promise<Attachment> {
  const label = [quote.metadata.title || 'The page', pagesOf(quote)].filter(Boolean).join(', ');
  if (picture) return { label, image: await fromDataUrl(picture.dataUrl) };
  return { label, text: quote.text, modelWritten: isByModel(quote) };
}

/** Answers whether it was answered. */
export async function askAbout(text: string, held: CurrentCapture[], theme: Theme): Promise<boolean> {
  const scope = { level: 'theme' as const, sessionId: theme.sessionId, themeId: theme.id };
  const attachments = await Promise.all(held.map(toAttachment));
  const answer = await asking.ask({ text, scope, attachments, history: answers.value });
  if (!answer) return false;
  answers.value = [...answers.value, answer];
  asking.state.value = undefined;
  return true;
}

/** Makes the conversation part of the theme's chat, and shows that. The panel opens only before the first `await`. */
export async function continueInPanel(themeId: string): Promise<void> {
  const opening = sendMessage('openPanel', { show: 'ask' });
  const kept = answers.value;
  answers.value = [];
  await perform({
    async run(changes) {
      for (const answer of kept) await keepAnswer(themeId, answer).run(changes);
    },
  }).catch((error: unknown) => {
    answers.value = kept;
    throw error;
  });
  await opening;
}
