import { type Ability, factsOf } from '@/lib/model/model-account';
import { failureOf, isSearchRefused, refusedAbility } from './diagnose';
import { ModelFailure } from './failure';
import { listModels } from './list-models';
import { modelsFor, type Workload } from './ranking';
import { type Routed, route } from './router';
import { learn, type Service } from './service';
import { type Prompt, type Streamed, streamReply } from './stream-reply';

export type Reply<Value = undefined> = Streamed<Value> & Routed;

/** A request that is refused for its tools or its schema is made again without. A server that says so is not asked twice. */
async function askWithin<Value>(service: Service, model: string, prompt: Prompt<Value>): Promise<Streamed<Value>> {
  const { account } = service;
  const { lacks = [], ...facts } = factsOf(account, model);
  const without = (abilities: Ability[]): Promise<Streamed<Value>> =>
    streamReply(account, model, {
      ...prompt,
      searchesWeb: false,
      tools: abilities.includes('tools') ? undefined : prompt.tools,
      describesSchema: abilities.includes('schema'),
    });
  try {
    return await without(lacks);
  } catch (error) {
    const used = (['tools', 'schema'] as const).filter((ability) => prompt[ability] && !lacks.includes(ability));
    const refused = refusedAbility(error, used);
    if (!refused) throw error;
    const fewer = [...lacks, refused.ability];
    const reply = await without(fewer).catch((second: unknown) => Promise.reject(refused.isNamed ? second : error));
    if (refused.isNamed) await learn(service, { facts: { ...account.facts, [model]: { ...facts, lacks: fewer } } });
    return reply;
  }
}

/** With a schema, Gemini either refuses to search or answers without searching. So the schema goes into the words. */
async function askWithSearch<Value>(service: Service, model: string, prompt: Prompt<Value>): Promise<Streamed<Value>> {
  try {
    return await streamReply(service.account, model, { ...prompt, describesSchema: true });
  } catch (error) {
    if (!isSearchRefused(error)) throw error;
    return askWithin(service, model, prompt);
  }
}

/**
 * The one way to call a model. It streams, falls back and times out, and throws a `ModelFailure` that can be shown as
 * it is. Call it from a page: the service worker would have to load all of this at each start.
 */
export async function callModel<Value = undefined>(
  service: Service,
  work: Workload,
  prompt: Prompt<Value>,
): Promise<Reply<Value>> {
  const { account } = service;
  if (!account.facts)
    await learn(
      service,
      await listModels(account).catch((error: unknown) => Promise.reject(failureOf(error, account))),
    );
  const models = modelsFor(work, account);
  if (models.length === 0)
    throw new ModelFailure(
      'refused',
      'This server has no model that runs there, and Auto sends nothing further. Choose a model in Settings.',
    );
  const ask = prompt.searchesWeb && account.provider === 'gemini' ? askWithSearch : askWithin;
  return route(service, models, (model) => ask(service, model, prompt), prompt.signal);
}
