#!/usr/bin/env node
import { messageOf, Refusal } from '@/lib/text/refusal';
import { version } from '@/package.json';
import { errorCode } from '../system/files';
import { HOME } from '../system/home';
import { check } from './check';
import { type CliCommand, say } from './command';
import { doctor } from './doctor';
import { exportCommand } from './export';
import { install } from './install';
import { mcp } from './mcp';
import { press } from './press';
import { start } from './start';
import { uninstall } from './uninstall';

const COMMANDS: Record<string, CliCommand> = {
  start,
  install,
  uninstall,
  doctor,
  press,
  export: exportCommand,
  check,
  mcp,
};

const overview = `ARGUS ${version}: save exact quotes with one key.

Usage: argus COMMAND [OPTIONS]

${Object.entries(COMMANDS)
  .map(([name, { summary }]) => `  ${name.padEnd(11)}${summary}`)
  .join('\n')}

  --help     This text. After a command, its options
  --version  The version

ARGUS_HOME holds config.json and all that the host stores. It is now ${HOME.root}`;

const asksForHelp = (word: string): boolean => word === '--help' || word === '-h';

async function main([name = '--help', ...args]: string[]): Promise<void> {
  if (name === 'help') return main([...args.slice(0, 1), '--help']);
  if (asksForHelp(name)) return console.log(overview);
  if (name === '--version' || name === '-v') return console.log(version);
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!command) throw new Refusal(`"${name}" is not a command. Choose from: ${Object.keys(COMMANDS).join(', ')}`);
  if (!args.some(asksForHelp)) return command.run(args);
  console.log(`Usage: argus ${name} ${command.usage}\n\n${command.summary}.\n\n${command.details}`);
}

function fail(error: unknown): void {
  say(`argus: ${messageOf(error).replace(/\s*\n\s*/g, ' ')}`);
  // Unlike `process.exit`, this lets a pipe take all that was written.
  process.exitCode = 1;
}

// A reader such as `head` may leave before the end, which is no failure.
process.stdout.on('error', (error) => (errorCode(error) === 'EPIPE' ? process.exit() : fail(error)));
await main(process.argv.slice(2)).catch(fail);
