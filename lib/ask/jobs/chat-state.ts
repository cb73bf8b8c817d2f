import { type Signal, signal } from '@preact/signals';
import { storedValue } from '@/lib/browser/stored-value';
import type { Answer } from '@/lib/model/answer';
import type { Scope } from '@/lib/model/evidence';
import { commit } from '@/lib/store/commit';
import type { ChatAction } from '../chat-actions';
import { keepAnswer } from '../store/chat';
import type { Attachment } from './ask';
import { type Asking, createAsking } from './asking';

export interface Chat {
  asking: Asking;
  draft: Signal<string>;
  level: Signal<Scope['level']>;
  /** They go with each question, until the user removes them. */
  attachments: Signal<Attachment[]>;
  /** The model's actions that wait for the user. */
  proposals: Signal<ChatAction[]>;
}

const chats = new Map<string, Chat>();

/** A half-typed question outlives its page, until the browser closes. */
function keptQuestion(themeId: string): Signal<string> {
  const kept = storedValue('session', `typedQuestion ${themeId}`, '');
  const question = signal('');
  void kept.get().then((text) => {
    if (!question.peek()) question.value = text;
    question.subscribe((typed) => void kept.set(typed));
  });
  return question;
}

/** It lives outside the view, so an answer arrives in its own theme although the user has moved to another. */
export function chatFor(themeId: string): Chat {
  const chat = chats.get(themeId) ?? {
    asking: createAsking(),
    draft: keptQuestion(themeId),
    attachments: signal<Attachment[]>([]),
    proposals: signal<ChatAction[]>([]),
    level: signal<Scope['level']>('theme'),
  };
  chats.set(themeId, chat);
  return chat;
}

/** The question leaves the box only once its answer is kept. */
export async function sendQuestion(theme: { id: string; sessionId: string }, history: Answer[]): Promise<void> {
  const { asking, draft, level, attachments, proposals } = chatFor(theme.id);
  const text = draft.value;
  if (!text.trim() || asking.state.value?.step) return;
  const scope = { level: level.value, sessionId: theme.sessionId, themeId: theme.id };
  proposals.value = [];
  const onActions = (actions: ChatAction[]): unknown => (proposals.value = actions);
  const answer = await asking.ask({ text, scope, history, attachments: attachments.value, onActions });
  if (!answer) return;
  if (answer.text || proposals.value.length === 0) await commit(keepAnswer(theme.id, answer));
  asking.state.value = undefined;
  if (draft.value === text) draft.value = '';
}
