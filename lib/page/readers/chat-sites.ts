/** One generation of a site's page. `sample` names a page of ours like it, in tests/support/chat-pages.ts. */
export interface ChatLayout {
  sample: string;
  user: string;
  assistant: string;
  /** The answer itself, where the assistant's element has more. */
  body?: string;
}

export interface ChatSite {
  name: string;
  hosts: string[];
  /** The newest first. */
  layouts: ChatLayout[];
  /** On, around or in an answer that is being written. */
  streaming: string;
  /** Anywhere on the page while the last answer is being written. */
  stopButton?: string;
}

export const CHAT_SITES: ChatSite[] = [
  {
    name: 'ChatGPT',
    hosts: ['chatgpt.com', 'chat.openai.com'],
    layouts: [
      {
        sample: 'chatgpt-2026',
        user: '[data-chatgpt-search-unit-key$=":user"]',
        assistant: '[data-chatgpt-search-unit-key$=":assistant"]',
        body: '[data-markdown-text-style=assistant-message]',
      },
      {
        sample: 'chatgpt-older',
        user: '[data-message-author-role=user]',
        assistant: '[data-message-author-role=assistant]',
      },
    ],
    streaming: '.result-streaming, .streaming-animation',
    stopButton: '[data-testid=stop-button]',
  },
  {
    name: 'Claude',
    hosts: ['claude.ai'],
    layouts: [
      {
        sample: 'claude-2026',
        user: '[data-testid=user-message]',
        assistant: '[data-testid=assistant-message] .standard-markdown',
      },
      { sample: 'claude-older', user: '[data-testid=user-message]', assistant: '.font-claude-response' },
    ],
    streaming: '[data-is-streaming]:not([data-is-streaming=false])',
  },
  {
    name: 'Gemini',
    hosts: ['gemini.google.com'],
    layouts: [{ sample: 'gemini', user: 'user-query .query-text', assistant: 'model-response .markdown' }],
    streaming: '[aria-busy=true]',
  },
];

/** An answer can end with no change but to one of these. */
export const STREAMING_ATTRIBUTES = ['data-is-streaming', 'aria-busy', 'data-testid'];

export const siteHere = (): ChatSite | undefined => CHAT_SITES.find(({ hosts }) => hosts.includes(location.hostname));

/** By the page's markup and not its address, so that a saved or shared copy of a chat is read as one too. */
export function chatHere(): { site: ChatSite; layout: ChatLayout } | undefined {
  return CHAT_SITES.flatMap((site) => site.layouts.map((layout) => ({ site, layout }))).find(({ layout }) =>
    document.querySelector(layout.assistant),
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
