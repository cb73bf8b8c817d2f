import { APICallError } from 'ai';
import { z } from 'zod';
import { excerpt } from '@/lib/text/excerpt';
import { messageOf } from '@/lib/text/refusal';

const bodySchema = z.object({
  message: z.string().optional(),
  code: z.union([z.number(), z.string()]).nullish(),
  status: z.string().optional(),
  type: z.string().nullish(),
  details: z.array(z.looseObject({ '@type': z.string().optional(), retryDelay: z.string().optional() })).nullish(),
});

/** Anthropic's errors inside a stream have a type and no status. */
const STATUS_OF_TYPE: Record<string, number> = {
  overloaded_error: 529,
  rate_limit_error: 429,
  api_error: 500,
  server_error: 500,
};

/** An error of any provider, from a reply or from inside a stream. */
export interface ServiceError {
  /** Absent where no reply came. */
  status?: number;
  /** The service's own words, short and without the key. */
  said: string;
  /** The whole body, for the codes that it holds. */
  body: string;
  /** The names of Google's details, such as `RetryInfo`. */
  details: string[];
  retryMs?: number;
}

function parsed(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

export function readError(error: unknown, key: string): ServiceError {
  const reply = APICallError.isInstance(error) ? error : undefined;
  const body = reply ? (reply.responseBody ?? '') : (JSON.stringify(error) ?? '');
  const json = parsed(body) as { error?: unknown } | undefined;
  const inner = json?.error ?? json;
  const fields = bodySchema.safeParse(typeof inner === 'string' ? { message: inner } : inner).data ?? {};
  const details = fields.details ?? [];
  const delay = details.find(({ retryDelay }) => retryDelay)?.retryDelay ?? reply?.responseHeaders?.['retry-after'];
  const said = fields.message ?? (typeof error === 'string' ? error : messageOf(error));
  return {
    status: reply?.statusCode ?? (typeof fields.code === 'number' ? fields.code : STATUS_OF_TYPE[fields.type ?? '']),
    said: excerpt(key ? said.replaceAll(key, '[key]') : said, 300),
    body,
    details: details.map((detail) => detail['@type']?.split('.').at(-1) ?? ''),
    retryMs: Number.parseFloat(delay ?? '') * 1000 || undefined,
  };
}
