const PAGE = 2;

const event = (type, fields) => ({ event: type, data: { type, ...fields } });
const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);

const block = (index, start, deltas) => [
  event('content_block_start', { index, content_block: start }),
  ...deltas.map((delta) => event('content_block_delta', { index, delta })),
  event('content_block_stop', { index }),
];

const toolUse = (index, name, pieces) =>
  block(
    index,
    { type: 'tool_use', id: `toolu_${index}`, name, input: {} },
    pieces.map((partial_json) => ({ type: 'input_json_delta', partial_json })),
  );

export const anthropic = {
  path: '/v1',
  models: ['claude-haiku-4-5', 'claude-sonnet-4-5', 'claude-opus-4-5'],
  keyOf: (headers) => headers['x-api-key'],

  list(models, query) {
    const start = models.indexOf(query.get('after_id')) + 1;
    const page = models.slice(start, start + PAGE);
    const data = page.map((id) => ({ type: 'model', id }));
    return { data, has_more: start + PAGE < models.length, first_id: page[0], last_id: page.at(-1) };
  },

  read: (_path, { model, system = [], messages, tools = [], output_config }) => ({
    kind: 'chat',
    model,
    system: system.map(({ text }) => text).join('\n'),
    turns: messages.map((message) =>
      blocksOf(message)
        .map(({ text }) => text ?? '')
        .join('\n'),
    ),
    images: messages.flatMap(blocksOf).flatMap(({ source }) => source?.data ?? []),
    schema: output_config?.format?.schema ?? tools.find(({ name }) => name === 'json')?.input_schema,
    tools: tools.map(({ name }) => name),
  }),

  refusal: ({ headers }) => (headers['anthropic-dangerous-direct-browser-access'] ? undefined : 'origin'),

  events: (pieces, { toolCalls = [] }, { model, tools }) => [
    event('message_start', { message: { id: 'msg_1', model, role: 'assistant', usage: { input_tokens: 1 } } }),
    // Older models give structured output as the input of a tool.
    ...(tools.includes('json')
      ? toolUse(0, 'json', pieces)
      : block(
          0,
          { type: 'text', text: '' },
          pieces.map((text) => ({ type: 'text_delta', text })),
        )),
    ...toolCalls.flatMap(({ name, input }, index) => toolUse(index + 1, name, [JSON.stringify(input)])),
  ],

  ending({ blocked, tooLong, toolCalls }) {
    const stop_reason = blocked ? 'refusal' : tooLong ? 'max_tokens' : toolCalls ? 'tool_use' : 'end_turn';
    return [event('message_delta', { delta: { stop_reason }, usage: { output_tokens: 1 } }), event('message_stop')];
  },
};
