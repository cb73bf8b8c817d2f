import type { Chatbot } from '@/lib/model/chatbots';

/** One generation of a site's page. `sample` names a page of ours like it, in tests/support/chat-pages.ts. */
export interface ChatLayout {
  sample: string;
  user: string;
  assistant: string;
  /** The answer itself, where the assistant's element has more. */
  body?: string;
}

export interface ChatSite {
  /** The newest first. */
  layouts: ChatLayout[];
  /** On, around or in an answer that is being written. */
  streaming: string;
  /** Anywhere on the page while the last answer is being written. */
  stopButton?: string;
}

export const CHAT_SITES: Record<Chatbot, ChatSite> = {
  ChatGPT: {
    layouts: [
      {
        sample: 'chatgpt-2026',
        user: '[data-chatgpt-search-unit-key$=":user"]',
        assistant: '[data-chatgpt-search-unit-key$=":assistant"]',
        body: '[data-markdown-text-style=assistant-message]',
      },
      {
        sample: 'chatgpt-signed-out',
        user: 'li[data-message-role=user]',
        assistant: 'li[data-message-role=assistant]',
      },
      {
        sample: 'chatgpt-older',
        user: '[data-message-author-role=user]',
        assistant: '[data-message-author-role=assistant]',
      },
    ],
    streaming: '.result-streaming, .streaming-animation, [data-talvt-turn-state=in_progress]',
    stopButton: '[data-testid=stop-button]',
  },
  Claude: {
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
  Gemini: {
    layouts: [{ sample: 'gemini', user: 'user-query .query-text', assistant: 'model-response .markdown' }],
    streaming: '[aria-busy=true]',
  },
};
