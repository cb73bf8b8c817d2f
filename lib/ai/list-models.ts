import { APICallError } from 'ai';
import { z } from 'zod';
import { type Catalogue, type Endpoint, factsOf, type ModelFacts } from '@/lib/model/model-account';
import { ModelFailure } from './failure';
import { FROM_A_BROWSER, fetchDirectly } from './providers';
import { billionsIn, catalogueOf, type ListedModel } from './ranking';

const MAX_PAGES = 100;
const TIMEOUT_MS = 30_000;

const geminiPageSchema = z.object({
  models: z.array(z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).default([]) })),
  nextPageToken: z.string().optional(),
});

/** A fact in a form that is not known here is passed over. */
const fact = <Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> => schema.optional().catch(undefined);

/** Anthropic's and OpenAI's, with what llama.cpp and OpenRouter add. Ollama's `data` is null while it has no model. */
const pageSchema = z.object({
  data: z
    .array(
      z.object({
        id: z.string(),
        created: fact(z.number()),
        meta: fact(z.object({ n_params: z.number() })),
        pricing: fact(z.object({ completion: z.coerce.number().nonnegative() })),
        architecture: fact(z.object({ output_modalities: z.array(z.string()) })),
      }),
    )
    .nullable(),
  has_more: z.boolean().optional(),
  last_id: z.string().nullish(),
});

const ollamaSchema = z.object({
  models: z.array(
    z.object({
      name: z.string(),
      remote_host: fact(z.string()),
      details: fact(z.object({ parameter_size: z.string() })),
    }),
  ),
});

const USES = { generateContent: 'chat', embedContent: 'embedding' } as const;

function headersOf({ provider, key }: Endpoint): Record<string, string> {
  if (provider === 'gemini') return { 'x-goog-api-key': key };
  if (provider === 'anthropic') return { 'x-api-key': key, 'anthropic-version': '2023-06-01', ...FROM_A_BROWSER };
  return key ? { authorization: `Bearer ${key}` } : {};
}

async function getPage<Page>(endpoint: Endpoint, query: string, schema: z.ZodType<Page>): Promise<Page> {
  const url = `${endpoint.baseUrl}/models${query}`;
  const response = await fetchDirectly(url, { headers: headersOf(endpoint), signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok && response.status !== 404) {
    const reply = { statusCode: response.status, responseBody: await response.text() };
    throw new APICallError({ message: response.statusText, url, requestBodyValues: {}, ...reply });
  }
  const { data } = schema.safeParse(await response.json().catch(() => undefined));
  if (data) return data;
  const ending = endpoint.provider === 'gemini' ? '/v1beta' : '/v1';
  throw new ModelFailure('refused', `${url} is no list of models. Check the base URL: it usually ends in ${ending}.`);
}

/** Only Ollama's own list says which of its models run on its service, whatever they are called, and how large each is. */
async function factsOfOllama(endpoint: Endpoint): Promise<Map<string, ModelFacts>> {
  if (endpoint.provider !== 'compatible' || !endpoint.baseUrl.endsWith('/v1')) return new Map();
  const options = { headers: headersOf(endpoint), signal: AbortSignal.timeout(TIMEOUT_MS) };
  // Another server may answer anything there, a redirect included.
  const list = await fetchDirectly(endpoint.baseUrl.replace(/v1$/, 'api/tags'), options)
    .then((response) => response.json())
    .catch(() => undefined);
  return new Map(
    ollamaSchema.safeParse(list).data?.models.map(({ name, remote_host: host, details }) => {
      const remote = host && { remoteHost: URL.parse(host)?.hostname ?? host };
      return [name, { billions: billionsIn(details?.parameter_size ?? ''), ...remote }];
    }),
  );
}

function listedModel(entry: NonNullable<z.infer<typeof pageSchema>['data']>[number]): ListedModel {
  const { id: model, created, meta, pricing, architecture } = entry;
  return {
    model,
    ...(meta && { billions: meta.n_params / 1e9 }),
    ...(pricing && { price: pricing.completion * 1e6, releasedAt: created }),
    ...(architecture?.output_modalities.some((output) => output !== 'text') && { uses: [] }),
  };
}

/** A model that was remote in the `earlier` facts stays so, unless Ollama now says otherwise. */
export async function listModels(endpoint: Endpoint, earlier: Catalogue['facts'] = {}): Promise<Catalogue> {
  const listed: ListedModel[] = [];
  let query: string | undefined = '';
  for (let pages = 0; query !== undefined && pages < MAX_PAGES; pages++) {
    if (endpoint.provider === 'gemini') {
      const page: z.infer<typeof geminiPageSchema> = await getPage(endpoint, query, geminiPageSchema);
      for (const { name, supportedGenerationMethods: methods } of page.models) {
        const uses = methods.flatMap((method) => USES[method as keyof typeof USES] ?? []);
        listed.push({ model: name.replace(/^models\//, ''), uses });
      }
      query = page.nextPageToken ? `?pageToken=${encodeURIComponent(page.nextPageToken)}` : undefined;
    } else {
      const page: z.infer<typeof pageSchema> = await getPage(endpoint, query, pageSchema);
      for (const entry of page.data ?? []) listed.push(listedModel(entry));
      query = page.has_more && page.last_id ? `?after_id=${encodeURIComponent(page.last_id)}` : undefined;
    }
  }
  const known = await factsOfOllama(endpoint);
  const factsFor = (model: string): ModelFacts => {
    const { remoteHost } = factsOf({ facts: earlier }, model);
    return known.get(model) ?? { ...(remoteHost && { remoteHost }) };
  };
  return catalogueOf(listed.map((each) => ({ ...each, ...factsFor(each.model) })));
}
