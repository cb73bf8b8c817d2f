import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { readImport } from '@/lib/exchange/read/read-file';
import { FORMATS } from '@/lib/exchange/write/formats';

export const MODIFIED_AT = '2026-05-01T00:00:00.000Z';

export const fixture = (name) => readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url), 'utf8');

/** Text is read as it is, and anything else as JSON. */
export function readFile(content, name = 'highlights.txt') {
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  return readImport(new TextEncoder().encode(text), { name, modifiedAt: MODIFIED_AT });
}

export const write = (format, contents, options) =>
  FORMATS[format].write(contents, { exportedAt: MODIFIED_AT, ...options });

/** What a format says, also where it is a Word file. */
export async function writeAsText(format, contents, options) {
  const written = await write(format, contents, options);
  return typeof written === 'string' ? written : strFromU8(unzipSync(written)['word/document.xml']);
}
