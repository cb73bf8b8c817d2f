import { expect } from '@playwright/test';

/** A kept file as text, read straight from IndexedDB. */
export async function keptFile(argus, hash) {
  return (await argus.worker()).evaluate(async (wanted) => {
    const settled = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await settled(indexedDB.open('argus'));
    const range = IDBKeyRange.bound([wanted, 0], [wanted, Infinity]);
    const parts = await settled(database.transaction('fileParts').objectStore('fileParts').getAll(range));
    database.close();
    return new Blob(parts.map(({ content }) => content)).text();
  }, hash);
}

/** A copy's whole text with its row, once that has been read. */
export async function textOf(argus, copy, timeout = 20_000) {
  const find = async () => {
    const row = (await argus.rows('texts')).find(({ copyId }) => copyId === copy.id);
    const file = row && (await keptFile(argus, row.hash));
    return file ? { ...row, ...JSON.parse(file) } : undefined;
  };
  await expect.poll(find, { timeout, intervals: [50, 100, 250] }).toBeTruthy();
  return find();
}

/** All copies, oldest first, once none is under way for the captures so far. */
export async function settledCopies(argus, timeout = 20_000) {
  // The worker begins a moment after the toast.
  await new Promise((resolve) => setTimeout(resolve, 400));
  const underWay = async () => (await argus.rows('missingCopies')).filter(({ problem }) => !problem);
  await expect.poll(underWay, { timeout, intervals: [50, 100, 250] }).toEqual([]);
  return argus.rows('copies');
}

/** The kept PDFs whose file is here. */
export async function keptPdfs(argus) {
  const here = new Set((await argus.rows('files')).map(({ hash }) => hash));
  return (await argus.rows('copies')).filter(({ hash, type }) => type === 'application/pdf' && here.has(hash));
}
