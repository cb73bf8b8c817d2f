import type { Readable, Writable } from 'node:stream';
import { type Calls, createLink, type Handlers, type LinkFrame, type RpcLink } from '@/lib/protocol/link';
import { excessOfJson, ROWS_LIMITS } from '@/lib/text/json-limits';

// Native messaging: each frame is its length in four bytes, then that much JSON. Every system that a
// supported browser runs on is little-endian.
const LENGTH_BYTES = 4;

/** The most that a browser sends in one frame. */
const MAX_FRAME_BYTES = 64 * 2 ** 20;

export function encodeFrame(frame: unknown): Buffer {
  const body = Buffer.from(JSON.stringify(frame));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeUInt32LE(body.length);
  return Buffer.concat([length, body]);
}

/** Returns the function that takes each chunk of a stream. A malformed frame is skipped, and the next one is read. */
export function decodeFrames(on: {
  frame(frame: unknown): void;
  malformed(why: string): void;
}): (chunk: Buffer) => void {
  let reading: 'length' | 'body' | 'oversized' = 'length';
  let missing = LENGTH_BYTES;
  let pieces: Buffer[] = [];

  function readBody(bytes: Buffer): void {
    const text = bytes.toString();
    const excess = excessOfJson(text, ROWS_LIMITS);
    if (excess) {
      on.malformed(`Malformed frame. ${excess}`);
      return;
    }
    let frame: unknown;
    try {
      frame = JSON.parse(text);
    } catch {
      on.malformed('Malformed frame: it is not JSON');
      return;
    }
    on.frame(frame);
  }

  return (chunk) => {
    for (let rest = chunk; rest.length > 0 || missing === 0; ) {
      const piece = rest.subarray(0, missing);
      rest = rest.subarray(piece.length);
      missing -= piece.length;
      if (reading !== 'oversized') pieces.push(piece);
      if (missing > 0) return;

      const bytes = Buffer.concat(pieces);
      pieces = [];
      if (reading === 'length') {
        missing = bytes.readUInt32LE();
        reading = missing > MAX_FRAME_BYTES ? 'oversized' : 'body';
        if (reading === 'oversized') on.malformed(`Malformed frame: ${missing} bytes is above the limit of 64 MiB`);
      } else {
        if (reading === 'body') readBody(bytes);
        reading = 'length';
        missing = LENGTH_BYTES;
      }
    }
  };
}

/** The link over a pair of byte streams. It closes with its input. */
export function linkStreams<Local extends Calls, Remote extends Calls>(
  input: Readable,
  output: Writable,
  ends: { local: Local; remote: Remote; handlers: Handlers<Local> },
): RpcLink<Remote> {
  const send = (frame: LinkFrame): void => void output.write(encodeFrame(frame));
  const link = createLink({ ...ends, send });
  input.on('data', decodeFrames({ frame: link.receive, malformed: (message) => send({ type: 'ERROR', message }) }));
  input.on('close', () => link.close('The connection closed before the answer came'));
  for (const stream of [input, output]) stream.on('error', (error: Error) => link.close(error.message));
  return link;
}
