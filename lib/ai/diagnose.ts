import { type Ability, type Endpoint, type Rest, serviceName } from '@/lib/model/model-account';
import { ModelFailure } from './failure';
import { readError, type ServiceError } from './read-error';

const BUSY_MS = 30_000;
const MINUTE_MS = 60_000;
const HOUR_MS = 3_600_000;

const MODERATED = /flagged|moderation/i;
const WRONG_REGION = /unsupported_country|region, or territory/i;

const pacificHour = new Intl.DateTimeFormat('en', {
  timeZone: 'America/Los_Angeles',
  hour: 'numeric',
  hourCycle: 'h23',
});

/** When Google's daily quotas start again. Counting hours keeps it right on the days that the clocks change. */
function nextPacificMidnight(): number {
  let time = (Math.floor(Date.now() / HOUR_MS) + 1) * HOUR_MS;
  while (Number(pacificHour.format(time)) !== 0) time += HOUR_MS;
  return time;
}

/** The search's own quota is spent, the model has no search, or what it found is not in the form that was asked for. */
export function isSearchRefused(error: unknown): boolean {
  if (error instanceof ModelFailure) return error.kind === 'malformed';
  const { status, details, body } = readError(error, '');
  if (status === 400) return /search|tool/i.test(body);
  return status === 429 && !/limit: 0\b/.test(body) && details.every((detail) => detail === 'Help');
}

const ABILITY_WORDS: Record<Ability, RegExp> = {
  tools: /\btool|function.call/i,
  schema: /response_?format|schema|structured.output|json.mode|output_config/i,
};

/** Which of those that a request used it was refused for. A server that names no cause may mean any of them. */
export function refusedAbility(error: unknown, used: Ability[]): { ability: Ability; isNamed: boolean } | undefined {
  if (error instanceof ModelFailure) return undefined;
  const { status = 0, body } = readError(error, '');
  // OpenRouter answers 404 where no host of a model takes tools, and llama.cpp 500.
  const named = [400, 404, 422, 500, 501].includes(status) && used.find((ability) => ABILITY_WORDS[ability].test(body));
  if (named) return { ability: named, isNamed: true };
  const isVague = [400, 422].includes(status) && !/API_KEY|PRECONDITION|too long|context|credit|model/i.test(body);
  return isVague && used[0] ? { ability: used[0], isNamed: false } : undefined;
}

function restFor(error: ServiceError, { provider }: Endpoint): Omit<Rest, 'model'> | undefined {
  const { status = 0, body, said, retryMs } = error;
  const never = Number.POSITIVE_INFINITY;
  const after = (wait: number): number => Date.now() + (retryMs ?? wait);
  // OpenRouter's answer to a request that no host of a model takes, as for its image. The next request may do.
  if (status === 404 && /No (allowed )?(endpoints|providers)/i.test(body))
    return { until: Date.now(), why: 'cannot take this request', said };
  if (status === 404) return { until: never, why: 'is no longer offered' };
  if (status === 402)
    return { until: after(10 * MINUTE_MS), why: 'needs more credit than this key has', said, spent: 'credit' };
  // Gemini's 403 is the key's, and an empty one is Ollama's for an origin that it does not allow.
  if (status === 403 && provider !== 'gemini' && body && !MODERATED.test(body) && !WRONG_REGION.test(body))
    return { until: never, why: 'is not open to this key', said };
  if (status === 400 && /model_not_found|not a chat model|not support (chat|generate)|only supported in/.test(body))
    return { until: never, why: 'does not chat', said };
  if (status === 503 || status === 529) return { until: after(BUSY_MS), why: 'is overloaded', said };
  if (status >= 500) return { until: after(BUSY_MS), why: 'failed', said };
  if (status !== 429 || body.includes('insufficient_quota')) return undefined;
  if (/limit: 0\b/.test(body)) return { until: never, why: 'is not open to this key' };
  if (body.includes('PerDay')) return { until: nextPacificMidnight(), why: 'has used its daily quota', spent: 'quota' };
  return { until: after(MINUTE_MS), why: 'is at its rate limit', spent: 'quota' };
}

export function failureOf(error: unknown, endpoint: Endpoint): ModelFailure {
  if (error instanceof ModelFailure) return error;
  const { status, said, body } = readError(error, endpoint.key);
  const who = serviceName(endpoint);
  if (status === undefined) {
    const check = endpoint.provider === 'compatible' ? 'that the server is running' : 'your connection';
    return new ModelFailure('unreachable', `${who} could not be reached. Check ${check}, then try again.`);
  }
  if (status < 300) return new ModelFailure('malformed', `The reply of ${who} could not be read. Try again.`);
  if (status === 403 && body === '' && endpoint.provider === 'compatible') {
    const remedy = 'If it is Ollama, set OLLAMA_ORIGINS=chrome-extension://*,moz-extension://* and start it again.';
    return new ModelFailure('refused', `${who} does not accept calls from this extension. ${remedy}`);
  }
  if (status === 403 && MODERATED.test(body))
    return new ModelFailure('blocked', `${who} declined this request. It said: ${said}`);
  if (status === 401 || (status === 403 && !WRONG_REGION.test(body)) || body.includes('API_KEY_INVALID')) {
    return new ModelFailure('bad-key', `${who} did not accept the key. Check it in Settings. It said: ${said}`);
  }
  if (WRONG_REGION.test(body) || /FAILED_PRECONDITION|insufficient_quota/.test(body)) {
    return new ModelFailure('refused', `${who} refuses this key because of its region or billing. It said: ${said}`);
  }
  return new ModelFailure('refused', `${who} refused the request (${status}). It said: ${said}`);
}

/** Either the model rests and another may answer, or no model would and the call ends. */
export function diagnose(error: unknown, endpoint: Endpoint): Omit<Rest, 'model'> | ModelFailure {
  return (
    (!(error instanceof ModelFailure) && restFor(readError(error, endpoint.key), endpoint)) ||
    failureOf(error, endpoint)
  );
}
