const PAGE = 50;

const candidate = (fields) => ({ data: { candidates: [{ index: 0, ...fields }] } });
const parts = (...list) => ({ content: { role: 'model', parts: list } });

export const gemini = {
  path: '/v1beta',
  // More than a page, with the best ones on the second.
  models: [
    ...Array.from({ length: PAGE - 3 }, (_, index) => `imagen-${index}.0-generate`),
    ...['gemini-2.5-flash-preview-tts', 'gemini-2.5-flash', 'gemini-2.5-flash-lite'],
    ...['gemini-3-flash', 'gemini-3-pro', 'gemini-3-pro-image', 'gemini-embedding-001'],
  ],
  keyOf: (headers) => headers['x-goog-api-key'],

  list(models, query) {
    const start = Number(query.get('pageToken') ?? 0);
    return {
      models: models.slice(start, start + PAGE).map((model) => ({
        name: `models/${model}`,
        supportedGenerationMethods: [model.includes('embedding') ? 'embedContent' : 'generateContent', 'countTokens'],
      })),
      nextPageToken: start + PAGE < models.length ? String(start + PAGE) : undefined,
    };
  },

  read(path, body) {
    const [, model, method] = /models\/(.+):(\w+)/.exec(path);
    if (method !== 'streamGenerateContent') {
      return { kind: 'embed', model, texts: (body.requests ?? [body]).map(({ content }) => content.parts[0].text) };
    }
    const all = body.contents.flatMap((content) => content.parts);
    return {
      kind: 'chat',
      model,
      system: body.systemInstruction?.parts[0].text ?? '',
      turns: body.contents.map((content) => content.parts.map(({ text }) => text ?? '').join('\n')),
      images: all.flatMap(({ inlineData }) => inlineData?.data ?? []),
      schema: body.generationConfig?.responseSchema ?? body.generationConfig?.responseJsonSchema,
      tools: (body.tools ?? []).flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
      searchesWeb: (body.tools ?? []).some((tool) => tool.googleSearch),
    };
  },

  refusal({ model, texts = [], schema, searchesWeb }) {
    if (texts.length > 100 || (searchesWeb && schema && model.startsWith('gemini-2'))) return 'badRequest';
  },

  embeddings: (vectors, { body }) =>
    body.requests ? { embeddings: vectors.map((values) => ({ values })) } : { embedding: { values: vectors[0] } },

  events: (pieces, { toolCalls = [], blocked }) =>
    blocked
      ? []
      : [
          ...pieces.map((text) => candidate(parts({ text }))),
          ...toolCalls.map(({ name, input }) =>
            candidate(parts({ functionCall: { name, args: input }, thoughtSignature: 'c2lnbmVk' })),
          ),
        ],

  // With a schema, generation 3 answers and does not search.
  ending: ({ blocked, tooLong, grounding }, { searchesWeb, schema }) => [
    blocked
      ? { data: { promptFeedback: { blockReason: 'PROHIBITED_CONTENT' } } }
      : candidate({
          finishReason: tooLong ? 'MAX_TOKENS' : 'STOP',
          groundingMetadata: searchesWeb && !schema ? grounding : undefined,
        }),
  ],
};
