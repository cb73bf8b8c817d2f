import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { defineWxtModule } from 'wxt/modules';
import { BOARD_PAGE } from '../lib/protocol/board-page';

/** The workspace offers the standalone board as a download. `npm run build` makes that first. */
export default defineWxtModule((wxt) => {
  wxt.hook('build:publicAssets', (_, files) => {
    const absoluteSrc = join(wxt.config.root, '.output/board', BOARD_PAGE);
    if (existsSync(absoluteSrc)) files.push({ absoluteSrc, relativeDest: BOARD_PAGE });
  });
});
