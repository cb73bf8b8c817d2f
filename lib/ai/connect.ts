import { type Catalogue, type Endpoint, type ModelChoices, serviceName } from '@/lib/model/model-account';
import { callModel } from './call-model';
import { failureOf } from './diagnose';
import { ModelFailure } from './failure';
import { listModels } from './list-models';
import { modelsFor } from './ranking';
import { restsInMemory, type Service } from './service';

function tidied({ provider, baseUrl, key }: Endpoint): Endpoint {
  const url = URL.parse(baseUrl.trim());
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search) {
    throw new ModelFailure('refused', 'The base URL must be a plain address that starts with https:// or http://.');
  }
  if (provider !== 'compatible' && !key.trim()) throw new ModelFailure('no-key', 'Paste your API key first.');
  if (/[^!-~]/.test(key.trim())) {
    throw new ModelFailure('bad-key', 'The key holds a space or a character that no key has. Copy it again.');
  }
  return { provider, baseUrl: url.origin + url.pathname.replace(/\/+$/, ''), key: key.trim() };
}

/**
 * Loads a key's models and has one answer, since Ollama lists its models to an extension that it will not serve.
 * It stores nothing. A key that has only used up its quota is a good key, and `outcome` says so.
 */
export async function connectService(
  typed: Endpoint,
  choices: ModelChoices & Pick<Catalogue, 'facts'> = {},
): Promise<Service & { outcome: string }> {
  const endpoint = tidied(typed);
  const catalogue = await listModels(endpoint, choices.facts).catch((error: unknown) =>
    Promise.reject(failureOf(error, endpoint)),
  );
  if (catalogue.chatModels.length === 0) {
    const remedy = endpoint.provider === 'compatible' ? ' Load one, as with “ollama pull”, and test again.' : '';
    throw new ModelFailure('refused', `${serviceName(endpoint)} offers no model that can chat.${remedy}`);
  }
  const forcedModel = catalogue.chatModels.find((model) => model === choices.forcedModel);
  const service = { account: { ...choices, ...endpoint, ...catalogue, forcedModel }, rests: restsInMemory() };
  if (modelsFor('light', service.account).length === 0)
    return { ...service, outcome: 'Its models all run on another computer, so Auto uses none. Choose one below.' };
  try {
    const greeting = { system: 'Reply with one word.', messages: [{ role: 'user' as const, content: 'Say OK.' }] };
    return { ...service, outcome: `It works: ${(await callModel(service, 'light', greeting)).model} answered.` };
  } catch (error) {
    if (!(error instanceof ModelFailure) || error.kind !== 'all-resting') throw error;
    return { ...service, outcome: `The key was accepted. ${error.message}` };
  }
}
