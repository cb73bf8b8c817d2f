import { fstatSync } from 'node:fs';
import { say } from './command';

const BEYOND_ASCII = /[^\0-\x7f]/g;

/**
 * Prints a result. Windows PowerShell reads what a program prints in an old code page, also for `>`, and so would spoil
 * every accent and quotation mark. JSON can do without them, and for anything else the user is told.
 */
export function printResult(result: string | Uint8Array, { isJson }: { isJson: boolean }): void {
  const { stdout } = process;
  const mayBeSpoilt = process.platform === 'win32' && !stdout.isTTY && !fstatSync(stdout.fd).isFile();
  if (!mayBeSpoilt || typeof result !== 'string') stdout.write(result);
  else if (isJson) stdout.write(result.replace(BEYOND_ASCII, escapeInJson));
  else {
    stdout.write(result);
    if (result.search(BEYOND_ASCII) >= 0) say("PowerShell's > and | can spoil accents. For a file, use --output FILE");
  }
}

export function escapeInJson(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
