import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { showExcerpt } from '@/components/cards/ExcerptDialog';
import { ExcerptRow } from '@/components/cards/ExcerptRow';
import { ModelText } from '@/components/cards/ModelText';
import { ModelWritten } from '@/components/cards/ModelWritten';
import { Dialog } from '@/components/ui/Dialog';
import { requireService } from '@/lib/ai/store/saved-service';
import { type Explained, explainConnection } from '@/lib/argument/jobs/explain';
import { readAnswer } from '@/lib/ask/read-answer';
import type { Connection } from '@/lib/model/connection';
import { messageOf } from '@/lib/text/refusal';

export function ExplainDialog({ connection }: { connection: Connection }): JSX.Element {
  const state = useSignal<{ explained?: Explained; problem?: string }>({});
  useEffect(() => {
    const closing = new AbortController();
    requireService()
      .then((service) => explainConnection(service, connection, closing.signal))
      .then(
        (explained) => (state.value = { explained }),
        (error: unknown) => (state.value = { problem: messageOf(error) }),
      );
    return () => closing.abort();
  }, []);
  const { explained, problem } = state.value;
  return (
    <Dialog title="How do these connect?">
      {explained ? (
        <div class="answer">
          <ModelText
            blocks={readAnswer(explained.text, explained).blocks}
            onCite={(number) => showExcerpt(explained.excerpts[number - 1])}
          />
          {explained.excerpts.map((excerpt, index) => (
            <ExcerptRow key={excerpt.id} excerpt={excerpt} number={index + 1} />
          ))}
          <p class="row small quiet">
            <ModelWritten /> {explained.model}
          </p>
        </div>
      ) : (
        <p role="status" class={problem ? 'problem' : 'quiet'}>
          {problem ?? 'Thinking…'}
        </p>
      )}
    </Dialog>
  );
}
