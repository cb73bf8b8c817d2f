import { signal } from '@preact/signals';
import type { Attachment } from '@/lib/ai/ask';
import { sendMessage } from '@/lib/browser/messages';
import type { Answer } from '@/lib/model/answer';
import { isByModel } from '@/lib/model/chatbots';
import type { CurrentCapture } from '@/lib/model/current-capture';
import type { Theme } from '@/lib/model/filing';
import { fromDataUrl } from '@/lib/page/data-url';
import { keepAnswer } from '@/lib/store/commands/chat';
import { createAsking } from '../ask/asking';
import { perform } from '../library/perform';
import { composerFinder } from './composer-finder';

export const asking = createAsking(composerFinder);

/** The answers so far, oldest first. They are in this frame alone until the user keeps them. */
export const answers = signal<Answer[]>([]);

async function toAttachment({ quote, picture }: CurrentCapture): Promise<Attachment> {
  const page = quote.pageLabel ?? quote.page;
  const label = [quote.sighting.title || 'The page', page && `p. ${page}`].filter(Boolean).join(', ');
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
