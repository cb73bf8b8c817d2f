import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { type Explained, explainConnection } from '@/lib/ai/explain';
import { readAnswer } from '@/lib/ai/read-answer';
import { requireService } from '@/lib/ai/saved-service';
import type { Connection } from '@/lib/model/connection';
import { messageOf } from '@/lib/model/refusal';
import { showExcerpt } from '../ask/ExcerptDialog';
import { ExcerptRow } from '../ask/ExcerptRow';
import { ModelText } from '../ask/ModelText';
import { ModelWritten } from '../ask/ModelWritten';
import { Dialog } from '../ui/Dialog';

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
