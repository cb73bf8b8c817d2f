// What Settings and `argus mcp --print-config` tell the user to give to an assistant.
import type { InstalledCommand } from '@/lib/protocol/host-calls';

export interface ClientSetUp {
  name: string;
  /** Where `text` goes. */
  instruction: string;
  text: string;
}

export function whatProviderReads(quotesOnly: boolean): string {
  const texts = quotesOnly
    ? ''
    : ', and the whole text of every page and PDF that ARGUS keeps, which can be private, such as mail';
  return `Whatever the assistant looks up is sent to its provider. It can read your quotes, claims, board comments and source records${texts}. It cannot read your private notes, the trash, your keys or a hidden session.`;
}

export function flagsOfServer(quotesOnly: boolean, libraryId: string | undefined): string[] {
  return [...(quotesOnly ? ['--quotes-only'] : []), ...(libraryId ? ['--library', libraryId] : [])];
}

export function serverJson(installed: InstalledCommand, flags: string[]): string {
  const argus = { command: installed.command, args: [...installed.args, 'mcp', ...flags], env: installed.env };
  return JSON.stringify({ mcpServers: { argus } }, null, 2);
}

/** No path on Windows holds a double quotation mark. */
function asShellWord(word: string, isWindows: boolean): string {
  if (/^[\w=./:-]+$/.test(word)) return word;
  return isWindows ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function clientSetUps(installed: InstalledCommand, flags: string[]): ClientSetUp[] {
  const { command, env = {}, platform, userFolder } = installed;
  const isWindows = platform === 'win32';
  const pathOf = (...names: string[]): string => [userFolder, ...names].join(isWindows ? '\\' : '/');
  const settings = { win32: ['AppData', 'Roaming'], darwin: ['Library', 'Application Support'] }[platform] ?? [
    '.config',
  ];
  const variables = Object.entries(env).flatMap(([name, value]) => ['--env', `${name}=${value}`]);
  const words = ['claude', 'mcp', 'add', ...variables, '--scope', 'user', 'argus', '--', command];
  const text = serverJson(installed, flags);
  const merging = 'If it lists other servers, add only the "argus" entry.';
  return [
    {
      name: 'Claude Desktop',
      instruction: `Its Settings › Developer › Edit Config opens ${pathOf(...settings, 'Claude', 'claude_desktop_config.json')}. Put this there, and restart it. ${merging}`,
      text,
    },
    {
      name: 'Claude Code',
      instruction: 'Run this in a terminal.',
      text: [...words, ...installed.args, 'mcp', ...flags].map((word) => asShellWord(word, isWindows)).join(' '),
    },
    { name: 'Cursor', instruction: `Put this in ${pathOf('.cursor', 'mcp.json')}. ${merging}`, text },
    { name: 'Other', instruction: 'Add an MCP server of the type stdio, with this command and these arguments.', text },
  ];
}
