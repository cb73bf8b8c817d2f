import { APICallError } from 'ai';
import { z } from 'zod';
import type { Catalogue, Endpoint } from '@/lib/model/model-account';
import { ModelFailure } from './failure';
import { FROM_A_BROWSER, fetchDirectly } from './providers';
import { catalogueOf } from './ranking';

const MAX_PAGES = 100;
const TIMEOUT_MS = 30_000;

const geminiPageSchema = z.object({
  models: z.array(z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()).default([]) })),
  nextPageToken: z.string().optional(),
});

/** Anthropic's and OpenAI's. Ollama's `data` is null while it has no model. */
const pageSchema = z.object({
  data: z.array(z.object({ id: z.string() })).nullable(),
  has_more: z.boolean().optional(),
  last_id: z.string().nullish(),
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

export async function listModels(endpoint: Endpoint): Promise<Catalogue> {
  const listed: Parameters<typeof catalogueOf>[0] = [];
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
      for (const { id } of page.data ?? []) listed.push({ model: id });
      query = page.has_more && page.last_id ? `?after_id=${encodeURIComponent(page.last_id)}` : undefined;
    }
  }
  return catalogueOf(listed);
}
