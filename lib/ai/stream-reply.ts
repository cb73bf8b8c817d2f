import { type GoogleGenerativeAIProviderMetadata, google } from '@ai-sdk/google';
import { type ModelMessage, Output, streamText, type ToolSet } from 'ai';
import { z } from 'zod';
import type { Endpoint } from '@/lib/model/model-account';
import { ModelFailure } from './failure';
import { withPatience } from './patience';
import { sdkOf } from './providers';
import { readError } from './read-error';

export interface Prompt<Value = unknown> {
  system: string;
  /** An image is a part `{ type: 'image', image: bytes, mediaType }` of a user's message. */
  messages: ModelMessage[];
  /** Asks for JSON of this shape, which the reply then has as `value`. It must be an object. */
  schema?: z.ZodType<Value>;
  /** The schema is given in the words of the request, for a server or a search that takes none. */
  describesSchema?: boolean;
  /** Without `execute`: the reply lists the calls, and the caller decides which to run. */
  tools?: ToolSet;
  /** Gemini's search grounding, where the key and the model allow it. */
  searchesWeb?: boolean;
  /** Hears the whole text so far. It starts again when another model takes over. */
  onText?(text: string): void;
  signal?: AbortSignal;
}

export interface Streamed<Value> {
  text: string;
  value: Value;
  toolCalls: { toolName: string; input: unknown }[];
  grounding?: NonNullable<GoogleGenerativeAIProviderMetadata['groundingMetadata']>;
}

const cutShort = (): ModelFailure => new ModelFailure('cut-short', 'The answer broke off before its end. Try again.');

const malformed = (model: string): ModelFailure =>
  new ModelFailure('malformed', `${model} did not answer in the form that was asked for. Try again, or another model.`);

function checkEnding(model: string, reason: string, rawReason: string | undefined): void {
  if (reason === 'content-filter') {
    throw new ModelFailure(
      'blocked',
      `${model} declined this request (${rawReason}). Try other words or another model.`,
    );
  }
  if (reason === 'error' && rawReason) throw malformed(model);
  if (reason === 'length' || !rawReason) throw cutShort();
}

/** A local model thinks aloud before it answers. Where its template has opened the tag, only the end is in the reply. */
function withoutThinking(text: string): string {
  const start = text.trimStart();
  if ('<think>'.startsWith(start)) return '';
  const end = /^<think(?:ing)?>/.test(start) ? /<\/think(?:ing)?>|$/.exec(text) : /^<\/think>$/m.exec(text);
  return end ? text.slice(end.index + end[0].length).trimStart() : text;
}

/** Servers that take a schema do not all hold a model to it, so a fence or a sentence may stand around the object. */
function valueIn<Value>(text: string, schema: z.ZodType<Value>, model: string): Value {
  const [, fenced = text] = /^```(?:json)?\s*$(.*?)^```/ims.exec(text) ?? [];
  try {
    return schema.parse(JSON.parse(fenced.slice(fenced.indexOf('{'), fenced.lastIndexOf('}') + 1)));
  } catch {
    throw malformed(model);
  }
}

const schemaInWords = (schema: z.ZodType): string =>
  `Reply with one JSON object and nothing else. It must fit this JSON Schema:\n${JSON.stringify(z.toJSONSchema(schema))}`;

/** One call to one model. It gives a whole, well-formed reply or throws. */
export function streamReply<Value>(endpoint: Endpoint, model: string, prompt: Prompt<Value>): Promise<Streamed<Value>> {
  const { system, messages, schema, describesSchema, tools, searchesWeb, onText } = prompt;
  return withPatience(endpoint, prompt.signal, async (abortSignal, heard) => {
    const result = streamText({
      model: sdkOf(endpoint).languageModel(model),
      system: schema && describesSchema ? `${system}\n${schemaInWords(schema)}` : system,
      messages,
      tools: searchesWeb ? ({ ...tools, google_search: google.tools.googleSearch({}) } as ToolSet) : tools,
      output: schema && !describesSchema ? Output.object({ schema }) : undefined,
      abortSignal,
      // The package's own retries ignore the delay that the service asks for, and its handler logs the request.
      maxRetries: 0,
      onError: () => undefined,
    });
    let [written, text] = ['', ''];
    let hasStarted = false;
    const toolCalls: Streamed<Value>['toolCalls'] = [];
    try {
      for await (const part of result.fullStream) {
        heard();
        if (part.type === 'error') throw part.error;
        if (part.type === 'start-step') hasStarted = true;
        if (part.type === 'finish') checkEnding(model, part.finishReason, part.rawFinishReason);
        if (part.type === 'tool-call' && part.invalid) throw malformed(model);
        if (part.type === 'tool-call' && !part.providerExecuted) toolCalls.push(part);
        if (part.type === 'text-delta') {
          written += part.text;
          text = withoutThinking(written);
          if (text) onText?.(text);
        }
      }
    } catch (error) {
      if (error instanceof ModelFailure || !hasStarted || (readError(error, '').status ?? 0) >= 400) throw error;
      throw /JSONParse|TypeValidation/.test((error as Error).name) ? malformed(model) : cutShort();
    }
    abortSignal.throwIfAborted();
    if (!text.trim() && toolCalls.length === 0)
      throw new ModelFailure('malformed', `${model} gave an empty answer. Try again.`);
    const metadata = (await result.providerMetadata)?.google as GoogleGenerativeAIProviderMetadata | undefined;
    const value = schema && toolCalls.length === 0 ? valueIn(text, schema, model) : undefined;
    return {
      text,
      value: value as Value,
      toolCalls,
      grounding: metadata?.groundingMetadata ?? undefined,
    };
  });
}
