import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { defineWxtModule } from 'wxt/modules';

/** What pdf.js fetches when a document needs it. Its script engine stays out, since no PDF's script is ever run. */
const ASSETS = [
  { from: 'legacy/build', to: '', names: /^pdf\.worker\.min\.mjs$/ },
  { from: '', to: '', names: /^LICENSE$/ },
  { from: 'cmaps', to: 'cmaps', names: /./ },
  { from: 'standard_fonts', to: 'standard_fonts', names: /./ },
  { from: 'iccs', to: 'iccs', names: /./ },
  { from: 'wasm', to: 'wasm', names: /^(?!.*(quickjs|nowasm))/i },
  { from: 'web/images', to: 'images', names: /^annotation-/ },
];

export default defineWxtModule((wxt) => {
  wxt.hook('build:publicAssets', (_, files) => {
    for (const { from, to, names } of ASSETS) {
      const folder = join(wxt.config.root, 'node_modules/pdfjs-dist', from);
      for (const name of readdirSync(folder).filter((entry) => names.test(entry))) {
        files.push({ absoluteSrc: join(folder, name), relativeDest: join('pdfjs', to, name) });
      }
    }
  });
});
