import { appendFileSync } from 'node:fs';
import { relative } from 'node:path';
import { NEEDS } from './programs';

/** `npm test` names a file here where tests may be left out, and prints it at the end. Under CI it names none. */
const { ARGUS_LEFT_OUT, VITEST } = process.env;
const runner = ARGUS_LEFT_OUT && (VITEST ? await import('vitest') : await import('@playwright/test'));
const met = new Map();

function runningTest() {
  if (VITEST) {
    const { file, name, context } = runner.TestRunner.getCurrentTest();
    return { path: file.filepath, name, skip: context.skip };
  }
  const info = runner.test.info();
  return { path: info.file, name: info.title, skip: (reason) => info.skip(true, reason) };
}

/** Ends the running test unless this computer has that one of `NEEDS`: as left out where that is allowed, else as failed. */
export function need(key) {
  if (!met.has(key)) met.set(key, NEEDS[key].isMet());
  if (met.get(key)) return;
  const reason = `needs ${NEEDS[key].name}`;
  if (!runner) throw new Error(`This test ${reason}. "npm test" installs what it may.`);
  const { path, name, skip } = runningTest();
  appendFileSync(ARGUS_LEFT_OUT, `${JSON.stringify({ key, test: `${relative('.', path)}: ${name}` })}\n`);
  skip(reason);
}
