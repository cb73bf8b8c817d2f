// Runs under Wine, where Node can use only those pipes that another Windows process made. It starts programs for the
// tests, and carries their streams over one connection, a line of JSON for each event.
import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';

/** libuv's flag for a file that is shared with nobody. */
const EXCLUSIVE = 0x10000000;

const tests = connect(Number(process.argv[2]), '127.0.0.1').setNoDelay();
const send = (event) => tests.write(`${JSON.stringify(event)}\n`);
const [children, locks] = [new Map(), new Map()];

const ORDERS = {
  spawn({ id, command, args, options }) {
    const child = spawn(command, args, { ...options, env: { ...process.env, ...options.env } });
    children.set(id, child);
    for (const stream of ['stdout', 'stderr'])
      child[stream].on('data', (bytes) => send({ id, stream, bytes: bytes.toString('base64') }));
    child.stdin.on('error', () => {});
    child.on('error', ({ message }) => send({ id, stream: 'stderr', bytes: btoa(encodeURI(message)) }));
    child.on('close', (code) => send({ id, code }));
  },
  write: ({ id, bytes }) => children.get(id).stdin.write(bytes, 'base64'),
  end: ({ id }) => children.get(id).stdin.end(),
  lock({ id, path }) {
    locks.set(path, openSync(path, EXCLUSIVE));
    send({ id, code: 0 });
  },
  unlock: ({ path }) => closeSync(locks.get(path)),
};

for await (const line of createInterface(tests)) {
  const order = JSON.parse(line);
  ORDERS[order.kind](order);
}
process.exit();
