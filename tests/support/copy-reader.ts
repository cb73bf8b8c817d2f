import { createHash } from 'node:crypto';
import { expect } from '@playwright/test';
import { press, toastText } from './reading';

/** Stores any file as a page's copy, as a backup or a synced folder could bring it. Gives its hash. */
export async function plantCopy(argus, html, { url, title = 'On naps', sourceId = undefined }) {
  const [hash, size] = [createHash('sha256').update(html).digest('hex'), Buffer.byteLength(html)];
  const createdAt = '2024-03-01T12:00:00.000Z';
  const copy = { id: `copy_${hash}`, hash, size, type: 'text/html', sourceId, url, name: '', title, createdAt, rev: 1 };
  await (await argus.worker()).evaluate(
    async ([row, content]) => {
      const opening = indexedDB.open('argus');
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const rows = {
        copies: row,
        fileUses: { table: 'copies', id: row.id, hash: row.hash, size: row.size, state: 'live' },
        files: { hash: row.hash },
        fileParts: { hash: row.hash, offset: 0, content: new Blob([content]) },
      };
      const writing = opening.result.transaction(Object.keys(rows), 'readwrite');
      for (const [table, value] of Object.entries(rows)) writing.objectStore(table).put(value);
      await new Promise((resolve) => (writing.oncomplete = resolve));
      opening.result.close();
    },
    [copy, html],
  );
  return hash;
}

/** Asks the reader in a tab for some words of its copy, as a search or a check does. */
export function seekWords(reader, anchor, locator = { kind: 'web' }) {
  return reader.evaluate(
    async (words) => {
      getSelection().removeAllRanges();
      await chrome.storage.session.set({ [`soughtInCopy ${(await chrome.tabs.getCurrent()).id}`]: { words } });
    },
    { anchor, locator },
  );
}

/** Whether some words are selected, and their first line is on the screen. Use it with `expect.poll`. */
export function showsSelection(page) {
  return page.evaluate(() => {
    const [line] = getSelection().isCollapsed ? [] : getSelection().getRangeAt(0).getClientRects();
    return !!line && line.top > 0 && line.top < innerHeight;
  });
}

/** Presses a weight's key on whatever is selected, and gives the newest capture. */
export async function captureSelected(argus, page) {
  await expect.poll(() => showsSelection(page)).toBe(true);
  await page.evaluate(() => document.querySelector('argus-toast')?.remove());
  await press(page, 'capture_green');
  await expect.poll(() => toastText(page)).toMatch(/Saved as/);
  return (await argus.rows('captures')).at(-1);
}
