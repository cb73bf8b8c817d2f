import { database, type KeptPdf } from './database';

export function getKeptPdf(fingerprint: string): Promise<KeptPdf | undefined> {
  return database.keptPdfs.get(fingerprint);
}

/** Newest first. Reading a row does not read its file. */
export async function listKeptPdfs(): Promise<KeptPdf[]> {
  return (await database.keptPdfs.toArray()).sort((a, b) => b.keptAt.localeCompare(a.keptAt));
}

export async function keepPdf(pdf: KeptPdf): Promise<void> {
  await database.keptPdfs.put(pdf);
}

export function deleteKeptPdfs(fingerprints: string[]): Promise<void> {
  return database.keptPdfs.bulkDelete(fingerprints);
}
