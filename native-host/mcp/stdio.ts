import { Transform, type Writable } from 'node:stream';
import { ErrorCode, JSONRPCMessageSchema } from '@modelcontextprotocol/sdk/types.js';

/** Far above any call that a tool takes, and below the size at which the SDK's transport would hang up. */
const MAX_MESSAGE_BYTES = 4 * 2 ** 20;
const NEWLINE = 10;

/** A client writes a call's id before its arguments or after them, so it is within so many bytes of an end. */
const EDGE_BYTES = 200;
const ID = String.raw`"id"\s*:\s*(-?(?:0|[1-9]\d{0,14})(?!\d)|"[ !#-[\]-~]{0,100}")`;
const ID_AT_EDGE = [new RegExp(`^\\s*\\{[^{[]*?${ID}`), new RegExp(`${ID}[^}\\]]*\\}\\s*$`)];

function idAtEdges(...edges: Buffer[]): unknown {
  const [id] = ID_AT_EDGE.flatMap((pattern, side) => pattern.exec(edges[side]?.toString() ?? '')?.[1] ?? []);
  return id === undefined ? undefined : JSON.parse(id);
}

/**
 * Passes on the lines that are messages. The SDK drops any other without a word, which leaves its caller waiting, and
 * closes at one that is too long. Those are answered here, and cost nothing more.
 */
export function onlyMessages(output: Writable): Transform {
  const answer = (message: object): unknown => output.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let [pieces, length]: [Buffer[], number] = [[], 0];

  function isMessage(line: Buffer): boolean {
    const id = (): unknown => idAtEdges(line.subarray(0, EDGE_BYTES), line.subarray(-EDGE_BYTES));
    if (length > MAX_MESSAGE_BYTES) {
      const text = `The call is above ${MAX_MESSAGE_BYTES / 2 ** 20} MiB. Send the text in parts.`;
      if (id() === undefined) answer({ error: { code: ErrorCode.InvalidRequest, message: text } });
      else answer({ id: id(), result: { isError: true, content: [{ type: 'text', text }] } });
      return false;
    }
    try {
      const text = line.toString().trim();
      if (!text || JSONRPCMessageSchema.safeParse(JSON.parse(text)).success) return !!text;
      answer({ id: id(), error: { code: ErrorCode.InvalidRequest, message: 'That is no JSON-RPC message of MCP.' } });
    } catch {
      answer({ id: id(), error: { code: ErrorCode.ParseError, message: 'That line is not JSON.' } });
    }
    return false;
  }

  return new Transform({
    transform(chunk: Buffer, _encoding, done): void {
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length;
        pieces.push(chunk.subarray(start, end));
        length += end - start;
        if (length > MAX_MESSAGE_BYTES) {
          const held = Buffer.concat(pieces);
          pieces = [held.subarray(0, EDGE_BYTES), held.subarray(-EDGE_BYTES)].map((edge) => Buffer.from(edge));
        }
        start = end;
        if (chunk[end - 1] !== NEWLINE) continue;
        const line = Buffer.concat(pieces);
        if (isMessage(line)) this.push(line);
        [pieces, length] = [[], 0];
      }
      done();
    },
  });
}
