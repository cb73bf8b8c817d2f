// What the browser runs. A key press may be waiting for the host, and compiling its code takes longer than starting
// Node. So the host is one script, and V8's compiled form of it is kept for the next start.

import { createRequire } from 'node:module';
import type { Script } from 'node:vm';

// An import of one of Node's modules loads every part of it, where `require` leaves most until they are used.
const load = createRequire(import.meta.url);
const { readFileSync, renameSync, writeFileSync } = load('node:fs') as typeof import('node:fs');
const { crc32 } = load('node:zlib') as typeof import('node:zlib');

/** By then the code that a start needs has run, and so has been compiled. */
const SETTLED_MS = 1000;
const CHECKSUM_BYTES = 4;

// The launcher sets the home. Beside the script, the file would make the installed copy differ from its package.
const { ARGUS_HOME } = process.env;
const keptPath = `${ARGUS_HOME}/host.compiled`;
const filename = `${import.meta.dirname}/host.cjs`;
const source = readFileSync(filename);

/** V8 checks its own version, and neither that the bytes are whole nor that they are of this very source. */
const checksumOf = (compiled: Buffer): number => crc32(compiled, crc32(source));

function readCompiled(): Buffer | undefined {
  try {
    const kept = readFileSync(keptPath);
    const compiled = kept.subarray(CHECKSUM_BYTES);
    return kept.readUInt32LE() === checksumOf(compiled) ? compiled : undefined;
  } catch {
    return undefined;
  }
}

function keepCompiled(script: Script): void {
  const compiled = script.createCachedData();
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(checksumOf(compiled));
  try {
    writeFileSync(`${keptPath}.draft`, Buffer.concat([checksum, compiled]), { mode: 0o600 });
    renameSync(`${keptPath}.draft`, keptPath);
  } catch {
    // The host reports a home that it cannot write to.
  }
}

const cachedData = ARGUS_HOME ? readCompiled() : undefined;
const script = new (load('node:vm') as typeof import('node:vm')).Script(
  `(function (exports, require, __dirname) {${source}\n})`,
  { filename, cachedData },
);
script.runInThisContext()({}, load, import.meta.dirname);

setTimeout(() => {
  if (ARGUS_HOME && (!cachedData || script.cachedDataRejected)) keepCompiled(script);
  // V8 lets a heap grow to four times what is alive, and mirroring a large library anew would fill all of that. This
  // comes last, because V8 refuses compiled code, Node's own too, once a flag has changed.
  (load('node:v8') as typeof import('node:v8')).setFlagsFromString('--heap-growing-percent=40');
}, SETTLED_MS).unref();
