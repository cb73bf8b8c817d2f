import { batchSizeAfter, embed } from '@/lib/ai/embed';
import { ModelFailure } from '@/lib/ai/failure';
import type { Service } from '@/lib/ai/service';
import type { Answer, Excerpt } from '@/lib/model/answer';
import type { Scope } from '@/lib/model/evidence';
import { embeddingModelOf } from '@/lib/model/model-account';
import { saveVectors } from '@/lib/store/derived';
import { counted } from '@/lib/text/excerpt';
import { excerptsOf } from '../store/evidence';
import type { Finder } from '../store/finder';

/** What work on the library needs. Without a service, it goes by keywords. */
export interface RetrievalContext {
  service?: Service;
  finder: Finder;
  signal?: AbortSignal;
  /** Hears what is being done, in words for the user. */
  onStep?(step: string): void;
}

/** Ollama's context can be as small as 4,000 tokens, and it drops the start of a longer prompt without a word. */
export function roomOf(service: Service | undefined): { limit: number; maxLength: number } {
  return service?.account.provider === 'compatible' ? { limit: 5, maxLength: 1500 } : { limit: 10, maxLength: 3000 };
}

/** A rest that ends sooner is a rate limit's. After so many in a row, waiting will not help. */
const LONGEST_WAIT_MS = 120_000;
const MAX_WAITS = 3;

function until(time: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, Math.max(0, time - Date.now()) + 50);
    signal?.addEventListener('abort', () => [clearTimeout(timer), reject(signal.reason)], { once: true });
  });
}

/**
 * Embeds what has no vector in a scope, if the user has allowed it. Each batch is kept, so stopping loses nothing.
 * With `waits`, it sits out a rate limit.
 */
export async function embedScope(context: RetrievalContext, scope: Scope, { waits = false } = {}): Promise<void> {
  const { service, finder, signal, onStep } = context;
  const model = service && embeddingModelOf(service.account);
  let [sinceRest, waited] = [0, 0];
  while (service && model) {
    const { next, count } = await finder.unembedded({ scope, model, limit: batchSizeAfter(sinceRest) });
    if (count === 0) return;
    onStep?.(`Preparing search by meaning: ${counted(count, 'text')} to go…`);
    try {
      const vectors = await embed(service, { model, texts: next.map(({ text }) => text), as: 'document', signal });
      await saveVectors(
        next.map(({ id, stamp }, index) => ({ id, stamp, model, vector: vectors[index] as Float32Array })),
      );
      [sinceRest, waited] = [sinceRest + next.length, 0];
    } catch (error) {
      const { retryAt = Infinity } = error instanceof ModelFailure ? error : {};
      if (!waits || retryAt - Date.now() > LONGEST_WAIT_MS || ++waited > MAX_WAITS) throw error;
      onStep?.(`Preparing search by meaning: ${counted(count, 'text')} to go. Waiting for the key’s rate limit…`);
      await until(retryAt, signal);
      sinceRest = 0;
    }
  }
}

/** The captures and passages that best fit the first text, in the light of the others. `named` are those of sources that it names. */
export async function retrieve(
  context: RetrievalContext,
  scope: Scope,
  texts: string[],
  room = roomOf(context.service),
): Promise<Pick<Answer, 'excerpts' | 'retrieval' | 'notices'> & { named: Excerpt[] }> {
  const { service, finder, signal, onStep } = context;
  const model = service && embeddingModelOf(service.account);
  const notices: string[] = [];
  let vectors: Float32Array[] | undefined;
  onStep?.('Searching your library…');
  try {
    if (service && model) vectors = await embed(service, { model, texts, as: 'query', signal });
    await embedScope(context, scope);
  } catch (error) {
    if (!(error instanceof ModelFailure)) throw error;
    notices.push(
      `${vectors ? 'Some texts cannot be found by meaning yet' : 'Search by meaning failed, so keywords alone were used'}. ${error.message}`,
    );
  }
  const queries = texts.map((text, index) => ({ text, vector: vectors?.[index] }));
  // With no model, what is found is only shown.
  const withTexts = !service || service.account.sendsTexts === true;
  const found = await finder.find({ scope, model, queries, withTexts, namesSources: true, ...room });
  signal?.throwIfAborted();
  const excerpts = await excerptsOf(found);
  const named = excerpts.filter((_, index) => found[index]?.isNamed);
  return { excerpts, named, retrieval: vectors ? 'embeddings and keywords' : 'keywords', notices };
}
