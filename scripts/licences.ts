import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

/** One output is made of several builds, and Vite's own licence file would hold only the last. */
const packageFolders = new Set<string>();

export function noteBundledPackages(): Plugin {
  return {
    name: 'note-bundled-packages',
    renderChunk(_code, { moduleIds }) {
      for (const id of moduleIds) {
        const [folder] = /^[^\0].*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id) ?? [];
        if (folder) packageFolders.add(folder);
      }
    },
  };
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** ARGUS's licence, and that of each library in the output. */
export function licenceText(): string {
  const notices = [`ARGUS\n\n${readFileSync('LICENSE', 'utf8').trim()}`, ...[...packageFolders].sort().map(noticeOf)];
  return `${notices.join(`\n\n${'='.repeat(80)}\n\n`)}\n`;
}

export function writeLicences(outputFolder: string): void {
  writeFileSync(join(outputFolder, 'LICENSES.txt'), licenceText());
}
