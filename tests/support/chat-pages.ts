// Our own pages in the markup of each chat site, as lib/model/chatbots.ts names them.
const said = (who) => `<h5 class="sr-only">${who} said:</h5>`;
const COPY = '<button>Copy</button>';

const LAYOUTS = {
  'chatgpt-older': {
    user: (html) => `<article>${said('You')}<div data-message-author-role="user">${html}</div></article>`,
    assistant: (parts, isStreaming) =>
      `<article>${parts.map((html) => `<div data-message-author-role="assistant">${said('ChatGPT')}<div class="${isStreaming ? 'result-streaming' : ''}">${html}</div></div>`).join('')}${COPY}</article>`,
  },
  'chatgpt-2026': {
    user: (html) => `<div data-chatgpt-search-unit-key="turn:user">${said('You')}${html}</div>`,
    assistant: (parts, isStreaming) =>
      `<div data-talvt-turn-state="${isStreaming ? 'in_progress' : 'complete'}"><div data-chatgpt-search-unit-key="turn:assistant"><p>Thought for 2s</p><div data-markdown-text-style="assistant-message">${parts.join('')}</div>${COPY}</div></div>`,
  },
  'chatgpt-signed-out': {
    user: (html) => `<li data-message-role="user">${said('You')}${html}</li>`,
    assistant: (parts, isStreaming) =>
      `<li data-message-role="assistant">${said('ChatGPT')}${parts.join('')}${COPY}</li>${isStreaming ? '<button data-testid="stop-button">Stop</button>' : ''}`,
  },
  'claude-older': {
    user: (html) => `<div data-testid="user-message">${html}</div>`,
    assistant: (parts, isStreaming) =>
      `<div data-is-streaming="${isStreaming}"><div class="font-claude-response">${said('Claude')}${parts.join('')}</div></div>`,
  },
  'claude-2026': {
    user: (html) => `<div data-testid="user-message">${html}</div>`,
    assistant: (parts, isStreaming) =>
      `<div data-testid="assistant-message" data-is-streaming="${isStreaming}">${said('Claude')}<div class="standard-markdown">${parts.join('')}</div>${COPY}</div>`,
  },
  gemini: {
    user: (html) =>
      `<user-query><div class="query-text"><span class="cdk-visually-hidden">You said</span>${html}</div></user-query>`,
    assistant: (parts, isStreaming) =>
      `<model-response><div class="markdown" aria-busy="${isStreaming}">${parts.join('')}</div></model-response>`,
  },
};

export const CHAT_SAMPLES = Object.keys(LAYOUTS);

export const STRICT_CSP = {
  'content-security-policy':
    "default-src 'none'; frame-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
};

export const QUESTION = 'I think naps cure forgetting. Am I right?';
export const ANSWER = [
  '<p>What a <b>brilliant insight</b>! Naps double recall in everyone.</p>',
  '<p>One trial says “Naps improved recall by 21% in adults”, so sleep builds memory.</p>',
];

/** Each turn is a question, or the paragraphs of an answer. */
export function chatPage(sample, turns = [QUESTION, ANSWER], { isStreaming = false } = {}) {
  const { user, assistant } = LAYOUTS[sample];
  const written = turns.map((turn, index) =>
    Array.isArray(turn) ? assistant(turn, isStreaming && index === turns.length - 1) : user(`<p>${turn}</p>`),
  );
  return `<!doctype html><html lang="en"><title>Naps and memory</title><nav>New chat</nav><main>${written.join('')}</main>`;
}

/** What a model might make of `ANSWER`, with one finding that it made up, a cycle and a dangling edge. */
export const CRITIQUE = {
  findings: [
    {
      turn: 1,
      category: 'sycophancy',
      words: 'What a brilliant insight!',
      note: 'It praises the idea and tests nothing.',
    },
    { turn: 1, category: 'critique', words: 'so sleep builds memory', note: 'One trial does not show a mechanism.' },
    { turn: 1, category: 'bias', words: 'Everyone agrees on this', note: 'These words are made up.' },
  ],
  concepts: [
    { name: 'Naps', turn: 1, words: 'Naps double recall' },
    { name: 'Recall', turn: 1, words: 'recall in everyone' },
    { name: 'Memory', turn: 1, words: 'builds memory' },
  ],
  relations: [
    { from: 'Naps', to: 'Recall', label: 'improve' },
    { from: 'Recall', to: 'Memory', label: 'measures' },
    { from: 'Memory', to: 'Naps', label: 'needs' },
    { from: 'Naps', to: 'Coffee', label: 'replace' },
  ],
};
