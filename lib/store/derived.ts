import { database } from './database';

/** `id` is that of a capture or passage, and `stamp` that of the text that was embedded. */
export interface StoredVector {
  id: string;
  model: string;
  stamp: number;
  vector: Float32Array;
}

/** What a model saw in a region's image. */
export interface Description {
  id: string;
  text: string;
}

export async function saveVectors(vectors: StoredVector[]): Promise<void> {
  await database.vectors.bulkPut(vectors);
}

/** What was derived from a text tells of it, so it goes when the trash is emptied. */
export async function forgetDerived(): Promise<void> {
  const keys = await Promise.all(
    [database.captures, database.passages].map((table) => table.toCollection().primaryKeys()),
  );
  const live = new Set(keys.flat());
  for (const table of [database.vectors, database.descriptions]) {
    await table.bulkDelete((await table.toCollection().primaryKeys()).filter((id) => !live.has(id)));
  }
}
