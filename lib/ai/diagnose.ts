import { type Endpoint, type Rest, recipientOf } from '@/lib/model/model-account';
import { ModelFailure } from './failure';
import { readError, type ServiceError } from './read-error';

const BUSY_MS = 30_000;
const MINUTE_MS = 60_000;
const HOUR_MS = 3_600_000;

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

/** The quota that is spent is that of web search, and the model itself still answers. */
export function isSearchQuota(error: unknown): boolean {
  const { status, details, body } = readError(error, '');
  return status === 429 && !/limit: 0\b/.test(body) && details.every((detail) => detail === 'Help');
}

function restFor({ status = 0, body, retryMs }: ServiceError): Omit<Rest, 'model'> | undefined {
  const never = Number.POSITIVE_INFINITY;
  if (status === 404) return { until: never, why: 'is no longer offered' };
  if (status >= 500) return { until: Date.now() + (retryMs ?? BUSY_MS), why: 'is overloaded' };
  if (status !== 429 || body.includes('insufficient_quota')) return undefined;
  if (/limit: 0\b/.test(body)) return { until: never, why: 'is not open to this key' };
  if (body.includes('PerDay')) return { until: nextPacificMidnight(), why: 'has used its daily quota' };
  return { until: Date.now() + (retryMs ?? MINUTE_MS), why: 'is at its rate limit' };
}

export function failureOf(error: unknown, endpoint: Endpoint): ModelFailure {
  if (error instanceof ModelFailure) return error;
  const { status, said, body } = readError(error, endpoint.key);
  const who = recipientOf(endpoint);
  if (status === undefined) {
    const check = endpoint.provider === 'compatible' ? 'that the server is running' : 'your connection';
    return new ModelFailure('unreachable', `${who} could not be reached. Check ${check}, then try again.`);
  }
  if (status < 300) return new ModelFailure('malformed', `The reply of ${who} could not be read. Try again.`);
  if (status === 403 && body === '' && endpoint.provider === 'compatible') {
    const remedy = 'If it is Ollama, set OLLAMA_ORIGINS=chrome-extension://*,moz-extension://* and start it again.';
    return new ModelFailure('refused', `${who} does not accept calls from this extension. ${remedy}`);
  }
  if (status === 401 || status === 403 || body.includes('API_KEY_INVALID')) {
    return new ModelFailure('bad-key', `${who} did not accept the key. Check it in Settings. It said: ${said}`);
  }
  if (/FAILED_PRECONDITION|insufficient_quota/.test(body)) {
    return new ModelFailure('refused', `${who} refuses this key because of its region or billing. It said: ${said}`);
  }
  return new ModelFailure('refused', `${who} refused the request (${status}). It said: ${said}`);
}

/** Either the model rests and another may answer, or no model would and the call ends. */
export function diagnose(error: unknown, endpoint: Endpoint): Omit<Rest, 'model'> | ModelFailure {
  return (!(error instanceof ModelFailure) && restFor(readError(error, endpoint.key))) || failureOf(error, endpoint);
}
