import { isSearchQuota } from './diagnose';
import { generationOf, modelsFor, type Workload } from './ranking';
import { type Routed, route } from './router';
import type { Service } from './service';
import { type Prompt, type Streamed, streamReply } from './stream-reply';

export type Reply<Value = undefined> = Streamed<Value> & Routed;

/**
 * The one way to call a model. It streams, falls back and times out, and throws a `ModelFailure` that can be shown as
 * it is. Call it from a page: the service worker would have to load all of this at each start.
 */
export function callModel<Value = undefined>(
  service: Service,
  work: Workload,
  prompt: Prompt<Value>,
): Promise<Reply<Value>> {
  const { account } = service;
  const unsearched = { ...prompt, searchesWeb: false };

  async function attempt(model: string): Promise<Streamed<Value>> {
    // Before generation 3, search cannot be combined with a schema or with tools.
    const maySearch = account.provider === 'gemini' && (generationOf(model) >= 3 || !(prompt.schema || prompt.tools));
    if (!prompt.searchesWeb || !maySearch) return streamReply(account, model, unsearched);
    return streamReply(account, model, prompt).catch((error: unknown) => {
      if (!isSearchQuota(error)) throw error;
      return streamReply(account, model, unsearched);
    });
  }

  return route(service, modelsFor(work, account), attempt, prompt.signal);
}
