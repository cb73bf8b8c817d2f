import type { Catalogue, ModelChoices } from '@/lib/model/model-account';

/** A question gets the strongest model. Light work, such as a summary or a verdict, gets a cheap one. */
export type Workload = 'question' | 'light';

/** The first that matches a name gives its tier. A name that none matches can be forced, and is otherwise tried last. */
const TIERS: [name: RegExp, tier: number][] = [
  [/^gemini.*\b(flash-lite|flash-8b|hydrogen)\b|\bhaiku\b|^gpt.*\bnano\b/, 1],
  [/^gemini.*\b(flash|neon)\b|\bsonnet\b|^gpt.*\bmini\b/, 2],
  [/^gemini.*\b(pro|carbon)\b|\bopus\b|^gpt-\d/, 3],
];

const NOT_FOR_CHAT =
  /embed|rerank|image|nano-banana|tts|audio|\blive\b|realtime|transcribe|whisper|dall-e|moderation|veo|lyria|omni|robotics|computer-use|deep-research|customtools|aqa/i;

const EMBEDS = /embed|minilm|\b(bge|gte|e5)\b/i;

const tierOf = (model: string): number => TIERS.find(([name]) => name.test(model))?.[1] ?? 0;

/** 2.5 of "gemini-2.5-pro", and 4.5 of "claude-sonnet-4-5-20250929". */
export function generationOf(model: string): number {
  const [, major = 0, minor = 0] =
    /-0*(\d{1,2})(?:[.-](\d)(?![\db]))?(?![\db])/.exec(model.split('-preview')[0] ?? '') ?? [];
  return Number(`${major}.${minor}`);
}

/** Billions of parameters, where the name gives them, as local models' do. */
const sizeOf = (model: string): number => Number(/(\d+(?:\.\d+)?)b\b/i.exec(model)?.[1] ?? 0);

const isTrial = (model: string): number => Number(/preview|exp/.test(model));

const newerFirst = (a: string, b: string): number => generationOf(b) - generationOf(a) || isTrial(a) - isTrial(b);

const strongerFirst = (a: string, b: string): number =>
  tierOf(b) - tierOf(a) || sizeOf(b) - sizeOf(a) || newerFirst(a, b);

/** `uses` is what the service says that a model does, where it says. */
export function catalogueOf(listed: { model: string; uses?: ('chat' | 'embedding')[] }[]): Catalogue {
  const named = (use: 'chat' | 'embedding', fits: (model: string) => boolean): string[] =>
    listed.flatMap(({ model, uses }) => ((uses?.includes(use) ?? true) && fits(model) ? model : []));
  const isGemini = (model: string): number => Number(model.startsWith('gemini'));
  return {
    chatModels: named('chat', (model) => !NOT_FOR_CHAT.test(model) && !EMBEDS.test(model)).sort(strongerFirst),
    embeddingModels: named('embedding', (model) => EMBEDS.test(model)).sort(
      (a, b) => isGemini(b) - isGemini(a) || isTrial(a) - isTrial(b) || newerFirst(a, b),
    ),
  };
}

/** The order in which the router tries them. */
export function modelsFor(work: Workload, { chatModels, forcedModel }: Catalogue & ModelChoices): string[] {
  const cost = (model: string): number => tierOf(model) || TIERS.length + 1;
  const ranked = work === 'question' ? chatModels : chatModels.toSorted((a, b) => cost(a) - cost(b));
  return [...new Set([forcedModel || [], ranked].flat())];
}
