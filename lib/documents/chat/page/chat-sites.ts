import { CHAT_SITES, type ChatLayout } from '@/lib/documents/chat/sites';
import { CHATBOTS, type Chatbot, chatbotAt } from '@/lib/model/chatbots';

/** An answer can end with no change but to one of these. */
export const STREAMING_ATTRIBUTES = ['data-is-streaming', 'aria-busy', 'data-testid', 'data-talvt-turn-state'];

export const siteHere = (): Chatbot | undefined => chatbotAt(location.href);

/** By the page's markup and not its address, so that a saved or shared copy of a chat is read as one too. */
export function chatHere(): { chatbot: Chatbot; layout: ChatLayout } | undefined {
  return CHATBOTS.flatMap((chatbot) => CHAT_SITES[chatbot].layouts.map((layout) => ({ chatbot, layout }))).find(
    ({ layout }) => document.querySelector(layout.assistant),
  );
}

/** On a chatbot's own site that is all but the user's turns, so that a redesign cannot pass its words off as a source's. */
export function isModelWritten({ startContainer, endContainer, startOffset, endOffset }: AbstractRange): boolean {
  const layout = chatHere()?.layout;
  if (!layout) return siteHere() !== undefined;
  const range = new Range();
  range.setStart(startContainer, startOffset);
  range.setEnd(endContainer, endOffset);
  const touches = (selector: string): boolean =>
    [...document.querySelectorAll(selector)].some((turn) => range.intersectsNode(turn));
  return touches(layout.assistant) || (siteHere() !== undefined && !touches(layout.user));
}
