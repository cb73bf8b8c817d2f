import { setFlagsFromString } from 'node:v8';
import { clientSetUps, flagsOfServer, serverJson, whatProviderReads } from '@/lib/assistants/set-up';
import { installedCommand } from '../install/launcher';
import { defineCommand, say } from './command';
import { printResult } from './print';

/** The JSON alone goes to stdout, so that it can be piped into a file. */
function printConfig(quotesOnly: boolean, library: string | undefined): void {
  const installed = installedCommand();
  const flags = flagsOfServer(quotesOnly, library);
  const json = serverJson(installed, flags);
  printResult(`${json}\n`, { isJson: true });
  for (const { name, instruction, text } of clientSetUps(installed, flags))
    say(`\n${name}: ${instruction}${text === json ? '' : `\n  ${text}`}`);
  say(`\n${whatProviderReads(quotesOnly)}`);
}

export const mcp = defineCommand({
  usage: '[--quotes-only] [--print-config] [--library ID]',
  summary: 'Serve the library to your assistant, by MCP on standard input and output',
  details: `  --quotes-only   Give no kept text beyond your captures
  --print-config  Print what Claude Desktop, Claude Code, Cursor and others need to start it
  --library ID    By default, the library that was written last`,
  options: { 'quotes-only': { type: 'boolean' }, 'print-config': { type: 'boolean' }, library: { type: 'string' } },
  async run({ 'quotes-only': quotesOnly = false, 'print-config': printsConfig, library }) {
    if (printsConfig) return printConfig(quotesOnly, library);
    if (process.stdin.isTTY)
      say('An assistant starts this command itself. "argus mcp --print-config" says how. Ctrl+C ends it.');
    // Whatever a package may log must not come between the messages.
    console.log = console.info = console.debug = console.error;
    // It runs all day beside the assistant, and V8 would let garbage grow to several times what is live.
    setFlagsFromString('--heap-growing-percent=25');
    const { serveAssistant } = await import('../mcp/server');
    await serveAssistant({ library, quotesOnly });
  },
});
