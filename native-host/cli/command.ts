import { type ParseArgsConfig, parseArgs } from 'node:util';

type Options = NonNullable<ParseArgsConfig['options']>;
type Values<O extends Options> = ReturnType<typeof parseArgs<{ options: O }>>['values'];

export interface CliCommand {
  /** What follows the command's name. */
  usage: string;
  summary: string;
  details: string;
  run(args: string[]): void | Promise<void>;
}

export function defineCommand<const O extends Options>(
  command: Omit<CliCommand, 'run'> & {
    options: O;
    takesWords?: boolean;
    run(values: Values<O>, words: string[]): void | Promise<void>;
  },
): CliCommand {
  return {
    ...command,
    run(args) {
      const { values, positionals } = parseArgs({
        args,
        options: command.options,
        allowPositionals: command.takesWords,
      });
      return command.run(values as Values<O>, positionals);
    },
  };
}

/** Results go to stdout and messages to stderr, so that a result can be piped. */
export function say(message: string): void {
  console.error(message);
}
