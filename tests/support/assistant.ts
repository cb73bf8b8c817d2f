import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

/** The SDK's own client on a server that is started as `set-up` says, which is the JSON that the user is given. */
export async function connectAssistant(setUp) {
  const transport = new StdioClientTransport(JSON.parse(setUp).mcpServers.argus);
  const client = new Client({ name: 'test', version: '1' });
  const assistant = {
    client,
    /** Whatever on stdout was no message of the protocol. */
    faults: [],
    /** Every result so far, as JSON. */
    heard: '',
    pid: () => transport.pid,
    close: () => client.close(),
    async result(name, given = {}) {
      const result = await client.callTool({ name, arguments: given });
      assistant.heard += JSON.stringify(result);
      return result;
    },
    async call(name, given) {
      const { isError, content, structuredContent } = await assistant.result(name, given);
      if (isError) throw new Error(content[0].text);
      return structuredContent;
    },
    /** The results of a call, page after page. */
    async pages(name, given) {
      const pages = [await assistant.call(name, given)];
      while (pages.at(-1).next_cursor)
        pages.push(await assistant.call(name, { ...given, cursor: pages.at(-1).next_cursor }));
      return pages;
    },
  };
  client.onerror = (error) => assistant.faults.push(error);
  await client.connect(transport);
  return assistant;
}
