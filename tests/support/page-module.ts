import { join } from 'node:path';
import { build } from 'vite';

const root = join(import.meta.dirname, '../..');

/** A DOM-only module as a script that sets `globalThis[name]`, for tests in a plain page with no extension. */
export async function bundleForPage(path, name) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: { '@': root } },
    build: { write: false, minify: false, lib: { entry: join(root, path), name, formats: ['iife'] } },
  });
  return `${output[0].code};globalThis.${name} = ${name};`;
}
