import type { Quote } from './capture';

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

export function chatSiteAt(hostname: string | undefined): ChatSite | undefined {
  return CHAT_SITES.find(({ hosts }) => hosts.some((host) => host === hostname));
}

/** Words that were pasted, or came through the menu, have no anchor, and nobody saw whose turn they were in. */
export function isByModel({ text, anchor, locator, modelWritten }: Quote): boolean {
  return modelWritten ?? (!!text && !anchor && locator.kind === 'chat');
}
