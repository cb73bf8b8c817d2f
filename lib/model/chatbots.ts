/** Only the addresses are here, since a file gives a chat's quote no other sign. lib/documents/chat knows their pages. */
const HOSTS = {
  ChatGPT: ['chatgpt.com', 'chat.openai.com'],
  Claude: ['claude.ai'],
  Gemini: ['gemini.google.com'],
};
export type Chatbot = keyof typeof HOSTS;

export const CHATBOTS = Object.keys(HOSTS) as Chatbot[];

export function chatbotAt(url: string): Chatbot | undefined {
  const host = URL.parse(url)?.hostname ?? '';
  return CHATBOTS.find((name) => HOSTS[name].includes(host));
}
