import { useSignal } from '@preact/signals';
import { ChevronsDownUp, ChevronsUpDown, PanelRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useActiveFiling } from '@/components/library/active-filing';
import { Button } from '@/components/ui/Button';
import { AnswerView } from '../AnswerView';
import { answers, asking, continueInPanel } from './conversation';

interface Props {
  onRetry(): unknown;
  onLeave(): void;
}

/** The answer that is coming, or else the last one, as a short preview. */
export function ComposerReply({ onRetry, onLeave }: Props): JSX.Element | null {
  const { theme } = useActiveFiling();
  const isExpanded = useSignal(false);
  const pending = asking.state.value;
  const last = answers.value.at(-1);
  const answer = pending ? pending.answer : last;
  if (!pending && !last) return null;
  return (
    <section class={isExpanded.value ? 'reply' : 'reply preview'} aria-label="Answer" aria-busy={!!pending?.step}>
      {!pending && (
        <h2 class="truncate" dir="auto">
          {last?.question}
        </h2>
      )}
      {!pending && !last?.model && !last?.isNotInLibrary && (
        <p class="quiet">
          For an answer,{' '}
          <a href="/options.html#models" target="_blank" rel="noopener">
            add a model
          </a>
          .
        </p>
      )}
      {answer && (
        <AnswerView answer={answer} themeId={theme.id} isPartial={!!pending}>
          <Button look="ghost" icon={PanelRight} onClick={() => continueInPanel(theme.id).then(onLeave)}>
            Open in side panel
          </Button>
          <Button
            look="ghost"
            icon={isExpanded.value ? ChevronsDownUp : ChevronsUpDown}
            onClick={() => (isExpanded.value = !isExpanded.value)}
          >
            {isExpanded.value ? 'Collapse' : 'Expand'}
          </Button>
        </AnswerView>
      )}
      <p class="quiet small" role="status">
        {pending?.step}
      </p>
      {pending?.problem && (
        <div class="row" role="alert">
          <p class="problem grow">{pending.problem}</p>
          <Button onClick={onRetry}>Try again</Button>
        </div>
      )}
    </section>
  );
}
