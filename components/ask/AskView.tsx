import { useSignal } from '@preact/signals';
import { MessageCircleQuestion, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useActiveFiling } from '@/components/library/active-filing';
import { SettingsLink } from '@/components/library/SettingsLink';
import { awaitsEmbeddingChoice, EmbeddingsOffer } from '@/components/search/EmbeddingsOffer';
import { Boundary } from '@/components/ui/Boundary';
import { modelSettings } from '@/lib/ai/store/model-account';
import type { AskingState } from '@/lib/ask/jobs/asking';
import { chatFor, sendQuestion } from '@/lib/ask/jobs/chat-state';
import { chatOf, clearChat, deleteExchange } from '@/lib/ask/store/chat';
import { goTo } from '@/lib/filing/store/position';
import { perform } from '../library/perform';
import { useQuery } from '../library/use-query';
import { Button, IconButton } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { AnswerView } from './AnswerView';
import { QuestionBox } from './QuestionBox';
import { TextsOffer } from './TextsOffer';
import './ask.css';

const PAGE = 30;

function Pending({
  state,
  themeId,
  onRetry,
}: {
  state: AskingState;
  themeId: string;
  onRetry(): unknown;
}): JSX.Element {
  const { question, answer, step, problem } = state;
  return (
    <div class="exchange pending" aria-busy={!!step}>
      <h2 dir="auto">{question}</h2>
      {answer && <AnswerView answer={answer} themeId={themeId} isPartial />}
      <p class="quiet small" role="status">
        {step}
      </p>
      {problem && (
        <div class="row" role="alert">
          <p class="problem grow">{problem}</p>
          <Button onClick={onRetry}>Try again</Button>
        </div>
      )}
    </div>
  );
}

export function AskView(): JSX.Element {
  const { theme } = useActiveFiling();
  const limit = useSignal(PAGE);
  const read = useQuery(() => chatOf(theme.id, limit.value), [theme.id, limit.value]);
  const exchanges = read?.filter(({ themeId }) => themeId === theme.id) ?? [];
  const settings = useQuery(modelSettings, []);
  const chat = chatFor(theme.id);
  const pending = chat.asking.state.value;
  const onSend = (): Promise<void> => sendQuestion(theme, exchanges);
  const onClear = (): Promise<void> => perform(clearChat(theme.id), 'Chat cleared');
  // The log stays at its end, where a list of passages has its worst. Such a list is read from its question.
  const last = pending ? undefined : exchanges.at(-1);
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (last && !last.model) log.current?.lastElementChild?.scrollIntoView({ block: 'start' });
  }, [last?.id]);
  return (
    <section class="ask" aria-label="Ask">
      <div class="ask-scroll">
        <div class="ask-log" ref={log}>
          {exchanges.length === limit.value && <Button onClick={() => (limit.value += PAGE)}>Show earlier</Button>}
          {read?.length === 0 && !pending && (
            <EmptyState icon={MessageCircleQuestion} title={`Ask about ${theme.name}`}>
              {settings ? (
                <p>Answers come from what you saved, and each citation and quotation is checked against it.</p>
              ) : (
                <p>
                  Type a question to see the passages that fit it best. With{' '}
                  <SettingsLink to="models">a model</SettingsLink>, you get a cited answer too.
                </p>
              )}
            </EmptyState>
          )}
          {exchanges.map((exchange) => (
            <article key={exchange.id} class="exchange">
              <h2 dir="auto">{exchange.question}</h2>
              <Boundary name="This answer">
                <AnswerView answer={exchange} themeId={theme.id}>
                  <IconButton
                    icon={Trash2}
                    label="Delete this question"
                    onClick={() => perform(deleteExchange(exchange.id), 'Question deleted')}
                  />
                </AnswerView>
              </Boundary>
            </article>
          ))}
          {pending && <Pending state={pending} themeId={theme.id} onRetry={onSend} />}
        </div>
      </div>
      <EmbeddingsOffer settings={settings} />
      {settings && !awaitsEmbeddingChoice(settings) && <TextsOffer settings={settings} />}
      <QuestionBox chat={chat} onSend={onSend} onClear={exchanges.length > 0 ? onClear : undefined} />
    </section>
  );
}

/** The workspace has no theme picker of its own. */
export function AskWorkspaceView(): JSX.Element {
  const { session, themes, theme } = useActiveFiling();
  return (
    <>
      <header class="row ask-head">
        <h1 class="grow">Ask</h1>
        <select
          aria-label="Theme"
          value={theme.id}
          onChange={({ currentTarget }) => perform(goTo({ sessionId: session.id, themeId: currentTarget.value }))}
        >
          {themes.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </header>
      <AskView />
    </>
  );
}
