import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import defaults from './config.json' with { type: 'json' };
import { BOARD_PAGE, boardPolicy, MODEL_SERVICES, withPort } from './lib/protocol/board-page.ts';
import { licenceText, noteBundledPackages } from './scripts/licences.ts';

const root = import.meta.dirname;

/** A file has no headers, so the page carries its own policy. */
const sealPage: Plugin = {
  name: 'seal-page',
  writeBundle({ dir = '' }) {
    const page = readFileSync(join(dir, 'index.html'), 'utf8');
    const [, script = ''] = /<script[^>]*>(.*)<\/script>/s.exec(page) ?? [];
    const policy = boardPolicy(
      createHash('sha256').update(script).digest('base64'),
      `ws://127.0.0.1:* ${MODEL_SERVICES}`,
    );
    const sealed = page.replace(
      '<title>',
      `<meta http-equiv="Content-Security-Policy" content="${policy}" />\n    <title>`,
    );
    writeFileSync(join(dir, BOARD_PAGE), `${withPort(sealed, defaults.websocket_port)}<!--\n${licenceText()}-->\n`);
    rmSync(join(dir, 'index.html'));
  },
};

/** The standalone board. The extension and the host each take a copy. */
export default defineConfig({
  root: join(root, 'components/argument/board/standalone'),
  publicDir: false,
  resolve: { alias: { '@': root, react: 'preact/compat', 'react-dom': 'preact/compat' } },
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  plugins: [noteBundledPackages(), viteSingleFile(), sealPage],
  logLevel: 'warn',
  build: {
    target: 'chrome130',
    outDir: join(root, '.output/board'),
    emptyOutDir: true,
    modulePreload: false,
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
