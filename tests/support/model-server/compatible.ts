const chunk = (delta, finish_reason = null) => ({
  data: { id: 'chatcmpl-1', object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] },
});
const partsOf = ({ content }) => (Array.isArray(content) ? content : [{ text: content }]);
const textOf = (message) =>
  partsOf(message)
    .map(({ text }) => text ?? '')
    .join('\n');

export const compatible = {
  path: '/v1',
  models: ['small:3b', 'large:27b', 'nomic-embed-text:latest'],
  keyOf: (headers) => headers.authorization?.replace('Bearer ', '') ?? '',

  list: (models, _query, facts) => ({
    object: 'list',
    data: models.length ? models.map((id) => ({ id, object: 'model', ...facts[id]?.listed })) : null,
  }),

  refusal({ tools = [], schema }, { refuses = {} } = {}) {
    return (tools.length > 0 && refuses.tools) || (schema && refuses.schema) || undefined;
  },

  read(path, { model, input, messages, tools = [], response_format }) {
    if (path.endsWith('/embeddings')) return { kind: 'embed', model, texts: input };
    return {
      kind: 'chat',
      model,
      system: messages.find(({ role }) => role === 'system')?.content ?? '',
      turns: messages.filter(({ role }) => role !== 'system').map(textOf),
      images: messages.flatMap(partsOf).flatMap(({ image_url }) => image_url?.url.split(',')[1] ?? []),
      schema: response_format?.json_schema?.schema,
      tools: tools.map((tool) => tool.function.name),
    };
  },

  embeddings: (vectors) => ({ object: 'list', data: vectors.map((embedding, index) => ({ index, embedding })) }),

  events: (pieces, { toolCalls = [] }) => [
    ...pieces.map((content) => chunk({ role: 'assistant', content })),
    ...toolCalls.map(({ name, input }, index) =>
      chunk({
        tool_calls: [
          { index, id: `call_${index}`, type: 'function', function: { name, arguments: JSON.stringify(input) } },
        ],
      }),
    ),
  ],

  ending: ({ blocked, tooLong, toolCalls }) => [
    chunk({}, blocked ? 'content_filter' : tooLong ? 'length' : toolCalls ? 'tool_calls' : 'stop'),
    { data: '[DONE]' },
  ],
};
