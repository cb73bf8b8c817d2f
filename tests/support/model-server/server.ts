import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { anthropic } from './anthropic';
import { compatible } from './compatible';
import { ERRORS } from './errors';
import { gemini } from './gemini';

const WIRES = { gemini, anthropic, compatible };

/** Texts that share words lie close. Like Gemini's shortened vectors, these are not of length one. */
function bagOfWords(text) {
  const vector = new Array(768).fill(0.01);
  for (const word of text.toLowerCase().match(/\p{L}{4,}/gu) ?? []) {
    vector[createHash('md5').update(word).digest().readUInt16BE() % vector.length] += 1;
  }
  return vector;
}

function sendJson(response, { status = 200, headers = {}, body }) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(body && JSON.stringify(body));
}

async function stream(response, request, reply) {
  const wire = WIRES[request.provider];
  const send = ({ event, data }) => {
    const lines = `${event ? `event: ${event}\n` : ''}data: ${typeof data === 'string' ? data : JSON.stringify(data)}`;
    return new Promise((resolve) => response.write(`${lines}\n\n`, resolve));
  };
  const pieces = (reply.json ? JSON.stringify(reply.json) : (reply.text ?? '')).match(/.{1,24}/gsu) ?? [];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of wire.events(pieces, reply, request)) await send(event);
  await reply.hold;
  if (reply.errorInStream) await send({ data: ERRORS[request.provider][reply.errorInStream].body });
  else if (!reply.cutShort) for (const event of wire.ending(reply, request)) await send(event);
  response.end();
}

/**
 * Gemini, Anthropic and an OpenAI-compatible server on one port, in their own wire formats.
 *
 * A chat is answered by the next reply queued with `next`, or else by `answer(request)`. A reply is a text, or has:
 * `text` or `json`; `toolCalls: [{ name, input }]`; `grounding` (Gemini's metadata); `error` or `errorInStream` (a name
 * in errors.ts); `blocked`, `tooLong` or `cutShort`; `hold` (a promise that the end of the stream waits for).
 * `failing[model]` names the error that every call to a model gets.
 * `facts[model]` may have `listed` (more of its entry in the list), `ollama` (its entry in Ollama's own list), and
 * `refuses: { tools, schema }` (the error that a request with one gets). `textsLeft` is what remains of a free key's
 * embeddings for this minute.
 *
 * Each of `requests` has `provider`, `kind` ('list', 'chat' or 'embed'), `model`, `headers`, `body` and `raw`. A chat
 * adds `system`, `turns`, `prompt` (the last turn), `images`, `schema`, `tools` and `searchesWeb`; an embedding `texts`.
 */
export async function startModelServer() {
  const queue = [];
  const models = {
    key: 'test-key-4f9a1c',
    requests: [],
    failing: {},
    facts: {},
    textsLeft: Infinity,
    lists: Object.fromEntries(Object.entries(WIRES).map(([provider, wire]) => [provider, [...wire.models]])),
    answer: (_request) => 'OK',
    embed: bagOfWords,
    next: (...replies) => queue.push(...replies),
    chats: () => models.requests.filter(({ kind }) => kind === 'chat'),
    baseUrl: (provider) => `http://127.0.0.1:${server.address().port}/${provider}${WIRES[provider].path}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };

  async function serve(incoming, response) {
    const { pathname, searchParams } = new URL(incoming.url, 'http://127.0.0.1');
    const provider = pathname.split('/')[1];
    const wire = WIRES[provider];
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', '*');
    if (incoming.method === 'OPTIONS') return response.writeHead(204).end();
    const tags = Object.entries(models.facts).flatMap(([name, { ollama }]) => (ollama ? { name, ...ollama } : []));
    if (pathname === '/compatible/api/tags' && tags[0]) return sendJson(response, { body: { models: tags } });
    if (!pathname.startsWith(`/${provider}${wire?.path}/`)) return response.writeHead(404).end('404 page not found');

    const { headers } = incoming;
    const raw = await readText(incoming);
    const body = raw && JSON.parse(raw);
    const request = { provider, headers, raw, body, ...(raw ? wire.read(pathname, body) : { kind: 'list' }) };
    request.prompt = request.turns?.at(-1);
    models.requests.push(request);

    const fail = (name) => sendJson(response, ERRORS[provider][name]);
    const refusal =
      wire.keyOf(headers) !== models.key
        ? 'badKey'
        : (wire.refusal?.(request, models.facts[request.model]) ?? models.failing[request.model]);
    if (refusal) return fail(refusal);
    if (request.kind === 'list')
      return sendJson(response, { body: wire.list(models.lists[provider], searchParams, models.facts) });
    if (!models.lists[provider].includes(request.model)) return fail('notFound');
    if (request.kind === 'embed') {
      if (request.texts.length > models.textsLeft) return fail('rateLimit');
      models.textsLeft -= request.texts.length;
      return sendJson(response, { body: wire.embeddings(request.texts.map(models.embed), request) });
    }
    const scripted = queue.shift() ?? (await models.answer(request));
    const reply = typeof scripted === 'string' ? { text: scripted } : scripted;
    return reply.error ? fail(reply.error) : stream(response, request, reply);
  }

  const server = createServer(serve).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return models;
}
