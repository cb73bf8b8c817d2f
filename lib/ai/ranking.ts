// Puts a service's models in order. What the service says of a model comes first: its size, or its price and its age.
// Gemini, Anthropic and OpenAI say nothing of strength, so their models go by a word in the name.

import { type Catalogue, factsOf, type ModelChoices, type ModelFacts } from '@/lib/model/model-account';

/** A question gets the strongest model. Light work, such as a summary or a verdict, gets a cheap one. */
export type Workload = 'question' | 'light';

/** `uses` is what the service says that a model does, where it says. */
export interface ListedModel extends ModelFacts {
  model: string;
  uses?: ('chat' | 'embedding')[];
}

const HOSTED_FAMILY = /^(gemini|claude|gpt-\d|deepseek-(chat|reasoner|v\d)|o\d\b)/;

/** The first that matches a hosted model's name gives its tier. */
const TIERS: [name: RegExp, tier: number][] = [
  [/\b(flash-lite|flash-8b|hydrogen|haiku|nano|luna)\b|^gpt-3/, 1],
  [/\b(flash|neon|sonnet|mini|terra)\b/, 2],
  [/\b(argon|fable|astra)\b/, 4],
  [/\b(pro|carbon|opus)\b|^gpt-\d|^o\d/, 3],
];

/** A new name in a known family is neither trusted with every question nor tried last. */
const UNKNOWN_TIER = 2;

/** By the dollars for a million tokens of output that a tier starts at. Above them, one answer can cost a dollar. */
const PRICE_TIERS = [0, 1.5, 8];
const DEAREST_UNASKED = 80;

/** What a local model has when its name gives no size: "llama3.1" is the one of 8 billion. */
const USUAL_BILLIONS = 7;
const SIZE_WORDS: [name: RegExp, billions: number][] = [
  [/\blarge\b/, 100],
  [/\bmedium\b/, 50],
];

const NOT_FOR_CHAT =
  /embed|rerank|image|nano-banana|tts|audio|\blive\b|realtime|transcribe|whisper|dall-e|moderation|guard\d*\b|veo|lyria|omni|robotics|computer-use|deep-research|customtools|aqa|\bsora\b|^(davinci|babbage)|[:-]batch$/i;

const EMBEDS = /embed|minilm|\b(bge|gte|e5)\b/i;

/** OpenRouter puts the vendor first. */
const nameOf = (model: string): string => model.slice(model.lastIndexOf('/') + 1).toLowerCase();

/** 0 for a model that goes by its size. */
function tierOf({ model, price, billions }: ListedModel): number {
  if (price !== undefined) return price > DEAREST_UNASKED ? 0 : PRICE_TIERS.filter((least) => price >= least).length;
  if (billions !== undefined || model.includes(':') || !HOSTED_FAMILY.test(nameOf(model))) return 0;
  return TIERS.find(([name]) => name.test(nameOf(model)))?.[1] ?? UNKNOWN_TIER;
}

/** 2.5 of "gemini-2.5-pro", 4.5 of "claude-sonnet-4-5-20250929", and 3.1 of "llama3.1". */
function generationOf({ model }: ListedModel): number {
  // OpenAI's o1 to o4 came between its generations 4 and 5.
  const [, series] = /^o(\d)\b/.exec(nameOf(model)) ?? [];
  if (series) return 4.5 + Number(series) / 10;
  const [, major = 0, minor = 0] =
    /[a-z]-?0*(\d{1,2})(?:[.-](\d)(?![\db]))?(?![\db])/.exec(nameOf(model).split(/-preview|:/)[0] ?? '') ?? [];
  return Number(`${major}.${minor}`);
}

/** Such as 8 of "8.0B" and 0.27 of "gemma3:270m". */
export function billionsIn(text: string): number | undefined {
  const [, experts = 1, count, unit = ''] = /(?<![a-z\d.])(?:(\d+)x|e)?(\d+(?:\.\d+)?)([mbt])\b/i.exec(text) ?? [];
  return count ? Number(experts) * Number(count) * 1000 ** ('mbt'.indexOf(unit.toLowerCase()) - 1) : undefined;
}

const sizeOf = (listed: ListedModel): number =>
  tierOf(listed) > 0
    ? 0
    : (listed.billions ??
      billionsIn(listed.model) ??
      SIZE_WORDS.find(([name]) => name.test(listed.model))?.[1] ??
      USUAL_BILLIONS);

/** A trial, or the same model at another price or for another job. */
const isVariant = ({ model }: ListedModel): number =>
  Number(/preview|\bexp|\beap\b|fast\b|codex|search|^gpt.*-pro\b/.test(nameOf(model)));

/** Generations of two vendors cannot be compared, and a service with several gives prices and dates. */
const ageOf = (listed: ListedModel): number =>
  listed.price === undefined ? -generationOf(listed) : -(listed.releasedAt ?? 0);

const newerFirst = (a: ListedModel, b: ListedModel): number => ageOf(a) - ageOf(b) || isVariant(a) - isVariant(b);

const strongerFirst = (a: ListedModel, b: ListedModel): number =>
  tierOf(b) - tierOf(a) || sizeOf(b) - sizeOf(a) || newerFirst(a, b);

export function catalogueOf(listed: ListedModel[]): Required<Catalogue> {
  const chat = listed.filter(
    ({ model, uses = ['chat'] }) => uses.includes('chat') && !NOT_FOR_CHAT.test(model) && !EMBEDS.test(model),
  );
  const embedding = listed.filter(
    ({ model, uses = ['embedding'] }) => uses.includes('embedding') && EMBEDS.test(model),
  );
  const isGemini = ({ model }: ListedModel): number => Number(model.startsWith('gemini'));
  const names = (models: ListedModel[]): string[] => models.map(({ model }) => model);
  return {
    chatModels: names(chat.sort(strongerFirst)),
    embeddingModels: names(
      embedding.sort((a, b) => isGemini(b) - isGemini(a) || isVariant(a) - isVariant(b) || newerFirst(a, b)),
    ),
    facts: Object.fromEntries([...chat, ...embedding].map(({ model, uses, ...facts }) => [model, facts])),
  };
}

/** The order in which the router tries them. A model that runs elsewhere than its server is there only when forced. */
export function modelsFor(work: Workload, account: Catalogue & ModelChoices): string[] {
  const cost = (model: string): number => tierOf({ model, ...factsOf(account, model) }) || TIERS.length + 1;
  const here = account.chatModels.filter((model) => !factsOf(account, model).remoteHost);
  const ranked = work === 'question' ? here : here.toSorted((a, b) => cost(a) - cost(b));
  return [...new Set([account.forcedModel || [], ranked].flat())];
}
