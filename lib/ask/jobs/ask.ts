import type { ModelMessage } from 'ai';
import { callModel } from '@/lib/ai/call-model';
import type { Answer, Excerpt } from '@/lib/model/answer';
import type { Scope } from '@/lib/model/evidence';
import { type RetrievalContext, roomOf } from '@/lib/search/jobs/retrieve';
import { excerpt } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import { bestPart } from '@/lib/text/search/best-part';
import { ASK_RULES, NOT_IN_LIBRARY, turnsOf } from '../ask-prompt';
import { ACTION_TOOLS, actionsOf, type ChatAction, mayAskForAction } from '../chat-actions';
import { NUMBERED_CITATION } from '../check-citations';
import { gather } from './gather';

const MAX_QUESTION_LENGTH = 20_000;
const EARLIER_TURNS = 3;

/** `label` says where it is from. A chatbot's words are `modelWritten`. */
export type Attachment = { label: string } & ({ text: string; modelWritten?: boolean } | { image: Blob });

export interface Question {
  text: string;
  scope: Scope;
  attachments?: Attachment[];
  /** The chat so far, oldest first. */
  history?: Answer[];
  /** With this, the model may propose actions. It runs none. */
  onActions?(actions: ChatAction[]): void;
  /** Hears the answer as it grows. */
  onAnswer?(soFar: Answer): void;
}

function asExcerpt(attachment: Attachment, question: string, maxLength: number): Excerpt {
  const base = { from: 'attachment' as const, label: attachment.label };
  if ('image' in attachment) return { ...base, text: '', modelWritten: false, isImage: true };
  return { ...base, text: bestPart(attachment.text, question, maxLength), modelWritten: !!attachment.modelWritten };
}

async function messagesOf(answer: Answer, attachments: Attachment[]): Promise<ModelMessage[]> {
  const turns = turnsOf(answer);
  const images = attachments
    .flatMap((attachment) => ('image' in attachment ? attachment.image : []))
    .map(async (blob) => ({ type: 'image' as const, image: await blob.arrayBuffer(), mediaType: blob.type }));
  const text = turns.pop()?.content ?? '';
  return [...turns, { role: 'user', content: [{ type: 'text', text }, ...(await Promise.all(images))] }];
}

function withText(answer: Answer, written: string): Answer {
  const text = written.replace(new RegExp(`[*_\`]*${NOT_IN_LIBRARY}[*_\`.:]*`), '').trim();
  return { ...answer, text, isNotInLibrary: written.includes(NOT_IN_LIBRARY) };
}

/** Answers from the attachments and the best of the library. It saves nothing. With no model it only finds. */
export async function ask(
  context: RetrievalContext,
  { scope, attachments = [], history = [], onAnswer, onActions, ...asked }: Question,
): Promise<Answer> {
  const { service, signal, onStep } = context;
  const question = asked.text.trim();
  if (!question) throw new Refusal('Type a question first.');
  if (question.length > MAX_QUESTION_LENGTH) {
    throw new Refusal(`A question can have ${MAX_QUESTION_LENGTH.toLocaleString('en')} characters at most.`);
  }
  const { limit, maxLength } = roomOf(service);
  const attached = attachments.map((attachment) => asExcerpt(attachment, question, limit * maxLength));
  // The numbers in an earlier answer were those of its own sources.
  const earlier = history
    .filter(({ text }) => text)
    .slice(-EARLIER_TURNS)
    .map((turn) => ({
      question: excerpt(turn.question, 500),
      text: excerpt(turn.text.replace(NUMBERED_CITATION, ''), maxLength / 2),
    }));
  const found = await gather(context, scope, question, {
    earlier: earlier
      .map((turn) => turn.question)
      .reverse()
      .join('\n'),
    attached: attached.map(({ text }) => text).join('\n'),
    hasAttachments: attached.length > 0,
  });

  const excerpts = [...attached, ...found.excerpts];
  const answer = {
    ...found,
    question,
    excerpts,
    earlier,
    text: '',
    isNotInLibrary: excerpts.length === 0,
  };
  if (attachments.some((attachment) => 'text' in attachment && attachment.text.length > limit * maxLength)) {
    answer.notices.push('A selection was too long to send whole, so the part nearest to the question was used.');
  }
  const tools = onActions && mayAskForAction(question) ? ACTION_TOOLS : undefined;
  if (!service || (answer.isNotInLibrary && !tools)) return answer;

  onStep?.('Thinking…');
  const { text, model, fallback, toolCalls } = await callModel(service, 'question', {
    system: ASK_RULES,
    messages: await messagesOf(answer, attachments),
    tools,
    signal,
    onText: (soFar) => NOT_IN_LIBRARY.startsWith(soFar.trim()) || onAnswer?.(withText(answer, soFar)),
  });
  if (tools) onActions?.(actionsOf(toolCalls));
  return { ...withText(answer, text), model, notices: [answer.notices, fallback ?? []].flat() };
}
