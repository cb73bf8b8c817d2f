import { database } from './database';

/** `id` is that of a capture or passage, and `stamp` that of the text that was embedded. */
export interface StoredVector {
  id: string;
  model: string;
  stamp: number;
  vector: Float32Array;
}

/** What a model saw in a region's image. */
export interface ImageDescription {
  id: string;
  text: string;
}

/** How the two captures of a connection bear on each other. `stamp` is that of all that the model was given. */
export interface Explanation {
  id: string;
  fromId: string;
  toId: string;
  stamp: number;
  text: string;
  model: string;
}

export function getExplanation(id: string): Promise<Explanation | undefined> {
  return database.explanations.get(id);
}

export async function saveExplanation(explanation: Explanation): Promise<void> {
  await database.explanations.put(explanation);
}

export async function undescribedRegions(sessionId: string, sourceIds?: string[]): Promise<string[]> {
  const described = new Set(await database.descriptions.toCollection().primaryKeys());
  const ids = (await database.images.orderBy('captureId').keys()).map(String).filter((id) => !described.has(id));
  return (await database.captures.bulkGet(ids)).flatMap((region) =>
    region?.sessionId === sessionId && (sourceIds?.includes(region.sourceId ?? '') ?? true) ? region.id : [],
  );
}

export async function saveDescription(description: ImageDescription): Promise<void> {
  await database.descriptions.put(description);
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
  const isStale = ({ fromId, toId }: { fromId: string; toId: string }): boolean => !live.has(fromId) || !live.has(toId);
  await database.suggestions.filter(isStale).delete();
  await database.explanations.filter(isStale).delete();
  // A finding that the library contradicts can repeat the quote that does.
  await database.critiques.toCollection().modify((critique) => {
    critique.findings = critique.findings.filter(({ evidenceId }) => !evidenceId || live.has(evidenceId));
  });
  const textIds = new Set(
    (
      await Promise.all([database.texts, database.filedSources].map((table) => table.toCollection().primaryKeys()))
    ).flat(),
  );
  await database.textSegments.filter((segment) => segment.textIds.some((id) => !textIds.has(id))).delete();
  const sourceIds = new Set(await database.sources.toCollection().primaryKeys());
  await database.missingCopies.filter(({ sourceId }) => !sourceIds.has(sourceId)).delete();
  await database.lookUps.filter(({ id }) => !sourceIds.has(id)).delete();
  for (const table of [database.vectors, database.descriptions, database.drifts]) {
    await table.bulkDelete((await table.toCollection().primaryKeys()).filter((id) => !live.has(id)));
  }
}
