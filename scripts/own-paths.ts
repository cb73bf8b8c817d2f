import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A development build names its source files. It would give the builder's folder away, and differ on each computer. */
export function refuseOwnPaths(outputFolder: string, root: string): void {
  const sources = `${root.replaceAll('\\', '/')}/components/`;
  const scripts = readdirSync(outputFolder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.js'),
  );
  const telling = scripts.find((name) => readFileSync(join(outputFolder, name), 'utf8').includes(sources));
  if (telling) throw new Error(`${telling} holds the path ${sources}, so this is not a production build`);
}
