import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXTENSION_KEY } from '../../lib/protocol/identity';
import { rowsOf, writeDatabase } from './versions';

const ROWS_AT_ONCE = 5000;

/** Gives a profile a database of an earlier version, through an empty extension with ARGUS's id, and closes the browser. */
export async function leaveEarlierDatabase(argus, stored) {
  const { extension } = argus;
  argus.extension = join(argus.folder, 'earlier');
  mkdirSync(argus.extension);
  const manifest = { manifest_version: 3, name: 'ARGUS', version: '0.2.0', key: EXTENSION_KEY };
  const rest = { background: { service_worker: 'earlier.js' }, permissions: ['storage', 'unlimitedStorage'] };
  writeFileSync(join(argus.extension, 'manifest.json'), JSON.stringify({ ...manifest, ...rest }));
  writeFileSync(join(argus.extension, 'earlier.js'), 'chrome.runtime.onStartup.addListener(() => {});');
  writeFileSync(join(argus.extension, 'earlier.html'), '');
  await argus.restart({ wipe: true, isWelcomed: true });

  const page = await argus.screen('earlier.html');
  await page.evaluate(() => chrome.storage.local.set({ wasWelcomed: true }));
  const write = (stores) => page.evaluate(`(${writeDatabase})(${JSON.stringify({ version: stored.version, stores })})`);
  await write(stored.stores.map((store) => (store.name === 'captures' ? { ...store, rows: [] } : store)));
  const captures = rowsOf(stored, 'captures');
  for (let start = 0; start < captures.length; start += ROWS_AT_ONCE)
    await write([{ name: 'captures', rows: captures.slice(start, start + ROWS_AT_ONCE) }]);
  await argus.context.close();
  // As `argus start` does after an update, since the browser would go on with the worker that it has cached.
  rmSync(join(argus.profile, 'Default', 'Service Worker'), { recursive: true });
  argus.extension = extension;
}
