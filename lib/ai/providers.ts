import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { EmbeddingModel, LanguageModel } from 'ai';
import type { Endpoint } from '@/lib/model/model-account';

/** A redirect would carry the key to an address that the user never gave. */
export const fetchDirectly: typeof fetch = (address, options) =>
  fetch(address, { ...options, redirect: 'error', credentials: 'omit' });

/** Anthropic refuses a browser without this, and its provider package does not send it. */
export const FROM_A_BROWSER = { 'anthropic-dangerous-direct-browser-access': 'true' };

interface Sdk {
  languageModel(model: string): LanguageModel;
  embeddingModel(model: string): EmbeddingModel;
}

export function sdkOf({ provider, baseUrl, key }: Endpoint): Sdk {
  const settings = { baseURL: baseUrl, apiKey: key, fetch: fetchDirectly };
  if (provider === 'gemini') return createGoogleGenerativeAI(settings);
  if (provider === 'anthropic') return createAnthropic({ ...settings, headers: FROM_A_BROWSER });
  return createOpenAICompatible({ ...settings, name: 'compatible', supportsStructuredOutputs: true });
}
