import { z } from 'zod';
import { describeProblem, FIRST_FAULT } from '@/lib/model/fields';
import { excessOfJson, ROWS_LIMITS } from '@/lib/text/json-limits';
import { messageOf } from '@/lib/text/refusal';

/** The calls that one end answers: the schema of what each takes and of what it gives. */
export type Calls = Record<string, { takes: z.ZodType; gives: z.ZodType }>;

export type Handlers<C extends Calls> = {
  [Name in keyof C]: (
    argument: z.output<C[Name]['takes']>,
  ) => z.output<C[Name]['gives']> | Promise<z.output<C[Name]['gives']>>;
};

export interface RpcLink<Remote extends Calls> {
  call<Name extends keyof Remote & string>(
    name: Name,
    argument: z.output<Remote[Name]['takes']>,
  ): Promise<z.output<Remote[Name]['gives']>>;
  /** Takes each frame that arrives. Handlers start in the order of their frames. */
  receive(frame: unknown): void;
  /** Fails every call that still waits for its answer. */
  close(reason: string): void;
}

const frameSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('call'), id: z.int(), name: z.string(), argument: z.unknown().optional() }),
  z.object({ type: z.literal('answer'), id: z.int(), result: z.unknown().optional() }),
  z.object({ type: z.literal('part'), text: z.string(), last: z.boolean() }),
  z.object({ type: z.literal('ERROR'), id: z.int().optional(), message: z.string() }),
]);
export type LinkFrame = z.infer<typeof frameSchema>;

/** A browser closes the port on a frame above 1 MiB. Escaping makes a character six bytes at the worst. */
const PART_LENGTH = 170_000;
export const MAX_MESSAGE_LENGTH = 256 * 2 ** 20;

/** One end of the link between the extension and the host: checked calls both ways, of any size. */
export function createLink<Local extends Calls, Remote extends Calls>(options: {
  local: Local;
  remote: Remote;
  handlers: Handlers<Local>;
  send(frame: LinkFrame): void;
}): RpcLink<Remote> {
  const waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  let lastId = 0;
  let partial = '';
  let closedBecause: string | undefined;

  function send(frame: LinkFrame): void {
    if (closedBecause !== undefined) return;
    const text = JSON.stringify(frame);
    if (text.length <= PART_LENGTH) {
      options.send(frame);
      return;
    }
    for (let start = 0, end = 0; start < text.length; start = end) {
      end = start + PART_LENGTH;
      // A browser's JSON parser replaces half a surrogate pair, so a part never ends inside one.
      if ((text.codePointAt(end - 1) ?? 0) > 0xffff) end -= 1;
      options.send({ type: 'part', text: text.slice(start, end), last: end >= text.length });
    }
  }

  async function answer(id: number, name: string, argument: unknown): Promise<void> {
    try {
      const takes = Object.hasOwn(options.local, name) && options.local[name]?.takes.safeParse(argument, FIRST_FAULT);
      if (!takes) throw new Error(`Unknown call "${name}"`);
      if (!takes.success) throw new Error(describeProblem(takes.error));
      send({ type: 'answer', id, result: await options.handlers[name]?.(takes.data as never) });
    } catch (error) {
      send({ type: 'ERROR', id, message: messageOf(error) });
    }
  }

  function joinPart(text: string, last: boolean): void {
    partial = partial.length > MAX_MESSAGE_LENGTH ? partial : partial + text;
    if (!last) return;
    const whole = partial;
    partial = '';
    const excess = excessOfJson(whole, ROWS_LIMITS);
    if (excess) {
      send({ type: 'ERROR', message: `Malformed message. ${excess}` });
      return;
    }
    try {
      receive(JSON.parse(whole));
    } catch {
      send({ type: 'ERROR', message: 'The parts of a message do not join into JSON, or are too long' });
    }
  }

  function receive(received: unknown): void {
    const { data: frame, error } = frameSchema.safeParse(received);
    if (!frame) send({ type: 'ERROR', message: `Malformed message: ${describeProblem(error)}` });
    else if (frame.type === 'call') void answer(frame.id, frame.name, frame.argument);
    else if (frame.type === 'part') joinPart(frame.text, frame.last);
    else if (frame.id !== undefined) {
      if (frame.type === 'answer') waiting.get(frame.id)?.resolve(frame.result);
      else waiting.get(frame.id)?.reject(new Error(frame.message));
      waiting.delete(frame.id);
    }
  }

  return {
    receive,
    async call(name, argument) {
      if (closedBecause !== undefined) throw new Error(closedBecause);
      const result = await new Promise((resolve, reject) => {
        lastId += 1;
        waiting.set(lastId, { resolve, reject });
        send({ type: 'call', id: lastId, name, argument });
      });
      return options.remote[name]?.gives.parse(result) as never;
    },
    close(reason) {
      closedBecause = reason;
      for (const { reject } of waiting.values()) reject(new Error(reason));
      waiting.clear();
    },
  };
}
