import { embedMany } from 'ai';
import { unitVector } from '@/lib/text/search/vectors';
import { ModelFailure } from './failure';
import { withPatience } from './patience';
import { sdkOf } from './providers';
import { route } from './router';
import type { Service } from './service';

/**
 * How many texts to send next. Gemini takes 100 at once, but a free key has only 100 a minute, questions included, and
 * would refuse every full batch. So batches are small until more than that have gone through without a rest.
 */
export const batchSizeAfter = (embedded: number): number => (embedded > 100 ? 100 : 30);

/** The smallest size that Google recommends, at a quarter of the memory. */
const GEMINI_DIMENSIONS = 768;

/** About what the smallest embedding models read. A longer text is found by its start, and by keywords. */
const MAX_CHARACTERS = 6000;

interface Batch {
  model: string;
  texts: string[];
  as: 'document' | 'query';
  signal?: AbortSignal;
}

/** Vectors of length one. There is no falling back here, since those of two models do not mix. */
export async function embed(service: Service, { model, texts, as, signal }: Batch): Promise<Float32Array[]> {
  const taskType = model.endsWith('-001') ? { taskType: `RETRIEVAL_${as.toUpperCase()}` } : {};
  const attempt = () =>
    withPatience(service.account, signal, (abortSignal) =>
      embedMany({
        model: sdkOf(service.account).embeddingModel(model),
        values: texts.map((text) => text.slice(0, MAX_CHARACTERS).toWellFormed()),
        providerOptions: { google: { outputDimensionality: GEMINI_DIMENSIONS, ...taskType } },
        maxRetries: 0,
        abortSignal,
      }),
    );
  const { embeddings } = await route(service, [model], attempt, signal);
  if (embeddings.length !== texts.length || embeddings.some(({ length }) => length === 0)) {
    throw new ModelFailure('malformed', `${model} did not give a vector for each text.`);
  }
  return embeddings.map(unitVector);
}
