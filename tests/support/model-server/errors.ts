const rpc = (name, fields) => ({ '@type': `type.googleapis.com/google.rpc.${name}`, ...fields });
const quota = (quotaId) => rpc('QuotaFailure', { violations: [{ quotaId }] });
const help = rpc('Help', { links: [{ description: 'Learn more about quotas', url: 'https://example.org/quotas' }] });
const retry = rpc('RetryInfo', { retryDelay: '17s' });
const google = (code, status, message, details) => ({
  status: code,
  body: { error: { code, message, status, details } },
});
const exhausted = (message, details) =>
  google(429, 'RESOURCE_EXHAUSTED', `You exceeded your quota. ${message}`, details);
const anthropic = (status, type, message, headers) => ({
  status,
  headers,
  body: { type: 'error', error: { type, message } },
});
const openai = (status, type, message, headers) => ({
  status,
  headers,
  body: { error: { message, type, code: null } },
});

/** The errors that a script can name, as each service sends them. */
export const ERRORS = {
  gemini: {
    noAccess: exhausted('Quota exceeded, limit: 0', [help, quota('GenerateRequestsPerDayPerProjectPerModel'), retry]),
    dailyQuota: exhausted('limit: 20', [help, quota('GenerateRequestsPerDayPerProjectPerModel-FreeTier'), retry]),
    rateLimit: exhausted('limit: 5', [help, quota('GenerateRequestsPerMinutePerProjectPerModel-FreeTier'), retry]),
    searchQuota: exhausted('Check your plan.', [help]),
    overloaded: google(503, 'UNAVAILABLE', 'The model is overloaded.'),
    badKey: google(400, 'INVALID_ARGUMENT', 'API key not valid.', [rpc('ErrorInfo', { reason: 'API_KEY_INVALID' })]),
    unauthenticated: google(401, 'UNAUTHENTICATED', 'Request had invalid authentication credentials.'),
    forbidden: google(403, 'PERMISSION_DENIED', 'Your API key was reported as leaked.'),
    billing: google(400, 'FAILED_PRECONDITION', 'User location is not supported for the API use.'),
    notFound: google(404, 'NOT_FOUND', 'This model is no longer available.'),
    badRequest: google(400, 'INVALID_ARGUMENT', 'Request contains an invalid argument.'),
  },
  anthropic: {
    rateLimit: anthropic(429, 'rate_limit_error', 'This request would exceed your rate limit.', {
      'retry-after': '17',
    }),
    overloaded: anthropic(529, 'overloaded_error', 'Overloaded'),
    badKey: anthropic(401, 'authentication_error', 'invalid x-api-key'),
    origin: anthropic(401, 'authentication_error', 'CORS requests must set the direct browser access header'),
    notFound: anthropic(404, 'not_found_error', 'model not found'),
    badRequest: anthropic(400, 'invalid_request_error', 'prompt is too long'),
  },
  compatible: {
    rateLimit: openai(429, 'requests', 'Rate limit reached.', { 'retry-after': '17' }),
    overloaded: openai(503, 'server_error', 'Loading model'),
    badKey: openai(401, 'invalid_request_error', 'Incorrect API key provided.'),
    billing: openai(429, 'insufficient_quota', 'You exceeded your current quota.'),
    noCredit: openai(402, 'payment_required', 'This request requires more credits.'),
    noAccess: openai(403, 'invalid_request_error', 'Project does not have access to this model'),
    loadFailure: openai(500, 'api_error', 'model requires more system memory (19.2 GiB) than is available (7.1 GiB)'),
    noTools: openai(400, 'api_error', 'registry.ollama.ai/library/large:27b does not support tools'),
    noSchema: openai(400, 'invalid_request_error', 'This response_format type is unavailable now'),
    noHost: openai(404, 'not_found_error', 'No endpoints found that support image input'),
    region: openai(403, 'request_forbidden', 'Country, region, or territory not supported'),
    vague: openai(400, 'invalid_request_error', 'Bad request'),
    /** Ollama, until OLLAMA_ORIGINS allows the extension. */
    origin: { status: 403 },
    notFound: openai(404, 'not_found_error', 'model not found'),
    badRequest: openai(400, 'invalid_request_error', 'the request exceeds the available context size'),
  },
};
