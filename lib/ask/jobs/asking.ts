import { signal } from '@preact/signals';
import { savedService } from '@/lib/ai/store/saved-service';
import type { Answer } from '@/lib/model/answer';
import { finder as workerFinder } from '@/lib/search/jobs/finder-client';
import { messageOf } from '@/lib/text/refusal';
import type { Question } from './ask';

export interface AskingState {
  question: string;
  /** What is being done, for as long as anything is. */
  step?: string;
  /** As far as it has come. */
  answer?: Answer;
  problem?: string;
}

export interface Asking {
  state: { value: AskingState | undefined };
  /** Gives nothing where it failed, which `state` then explains, or was stopped. */
  ask(question: Question): Promise<Answer | undefined>;
  stop(): void;
}

/** One question at a time, with the saved key and this page's Worker. The model's code loads at the first one. */
export function createAsking(finder = workerFinder): Asking {
  const state = signal<AskingState | undefined>(undefined);
  let running: AbortController | undefined;
  return {
    state,
    stop() {
      running?.abort();
      state.value = undefined;
    },
    async ask(question) {
      running?.abort();
      running = new AbortController();
      const stopped = running.signal;
      const show = (fields: Partial<AskingState>): void => {
        if (!stopped.aborted) state.value = { ...state.value, question: question.text, ...fields };
      };
      state.value = { question: question.text, step: 'Searching your library…' };
      try {
        const [{ ask }, service] = await Promise.all([import('./ask'), savedService()]);
        const context = { service, finder, signal: stopped, onStep: (step: string) => show({ step }) };
        const answer = await ask(context, {
          ...question,
          onAnswer: (soFar) => show({ answer: soFar, step: 'Writing…' }),
        });
        show({ answer, step: undefined });
        return stopped.aborted ? undefined : answer;
      } catch (error) {
        show({ step: undefined, problem: messageOf(error) });
        return undefined;
      }
    },
  };
}
