// An import whose rows have lasting ids, as Zotero's do, is compared with the whole library and not with one session. A
// capture stays as it is wherever the user has moved it, and stays out if they have deleted it.

import type { Capture } from '@/lib/model/capture';
import { groupBy } from '@/lib/model/group-by';
import { locatorFields } from '@/lib/model/locator-fields';
import type { PrivateNote } from '@/lib/model/note';
import { database } from '@/lib/store/database';
import { everyRow } from '@/lib/store/queries/every-row';
import { lettersOf } from '@/lib/text/letters';
import { lastingNameOf, lastingNoteId } from '../read/lasting-notes';
import { type ImportedNote, withoutTagLine } from '../read/tag-line';
import type { FreeIds } from './free-ids';

/** What a capture gains once its document is at hand. */
export type FoundPlace = Pick<Capture, 'id' | 'text' | 'anchor' | 'context' | 'locator' | 'doubt'>;

/** Words that the user has corrected, or that were read from a file, are never changed by an import. */
export const awaitsPlace = ({ anchor, correction }: Capture): boolean => !anchor?.fingerprint && !correction;

/** A row that went to the trash with its session, or by undoing an import, is no row that the user has turned down. */
async function trashedAmong(table: 'captures' | 'privateNotes', ids: string[], freeIds: FreeIds): Promise<Set<string>> {
  const held = [...(await freeIds.held(table, ids))];
  const entries = await database.removed.bulkGet(held.map((id) => [table, id]));
  return new Set(held.filter((_, index) => entries[index]?.trash?.listed));
}

type Sought = Pick<Capture, 'id' | 'sourceId'> & Partial<Capture>;

export class KnownCaptures {
  private constructor(
    private readonly byId: Map<string, Capture>,
    private readonly bySource: Map<string | undefined, Capture[]>,
    readonly trashedIds: Set<string>,
  ) {}

  /** `ids` are those that will be asked for. */
  static async open(ids: string[], freeIds: FreeIds): Promise<KnownCaptures> {
    const captures = ids.length > 0 ? await everyRow('captures') : [];
    const byId = new Map(captures.map((capture) => [capture.importedId ?? capture.id, capture]));
    const absentIds = ids.filter((id) => !byId.has(id));
    const bySource = groupBy(captures, ({ sourceId }) => sourceId);
    return new KnownCaptures(byId, bySource, await trashedAmong('captures', absentIds, freeIds));
  }

  /** By its id, or else by its words on its page, as where the user has quoted them in ARGUS too. */
  find({ id, sourceId, text, locator }: Sought): Capture | undefined {
    const held = this.byId.get(id);
    if (held || !sourceId || !text || !locator) return held;
    const [{ page }, letters] = [locatorFields(locator), lettersOf(text)];
    return this.bySource
      .get(sourceId)
      ?.find((each) => locatorFields(each.locator).page === page && !!letters && lettersOf(each.text) === letters);
  }
}

export interface Repeat {
  fresh: Capture[];
  /** By its id in the import: the id of a capture that the library has. */
  ids: Map<string, string>;
  placings: FoundPlace[];
  trashed: number;
}

/** `sourceIds` leads from the import's sources to the library's. */
export async function planRepeat(
  incoming: Capture[],
  sourceIds: Map<string, string>,
  freeIds: FreeIds,
): Promise<Repeat> {
  const known = await KnownCaptures.open(
    incoming.map(({ id }) => id),
    freeIds,
  );
  const repeat: Repeat = { fresh: [], ids: new Map(), placings: [], trashed: known.trashedIds.size };
  for (const capture of incoming.filter(({ id }) => !known.trashedIds.has(id))) {
    const held = known.find({ ...capture, sourceId: sourceIds.get(capture.sourceId ?? '') });
    if (!held) {
      repeat.fresh.push(capture);
      continue;
    }
    repeat.ids.set(capture.id, held.id);
    const { text, anchor, context, locator, doubt } = capture;
    if (anchor?.fingerprint && awaitsPlace(held) && (held.importedId ?? held.id) === capture.id)
      repeat.placings.push({ id: held.id, text, anchor, context, locator, doubt });
  }
  return repeat;
}

/**
 * A note that has changed there replaces its earlier words here, unless the user has changed those too, or they list
 * tags. Then both stay.
 */
export async function planLastingNotes(
  notes: ImportedNote[],
  freeIds: FreeIds,
): Promise<{ added: PrivateNote[]; outdated: PrivateNote[] }> {
  if (notes.length === 0) return { added: [], outdated: [] };
  const present = groupBy(
    (await everyRow('privateNotes')).map((note) => ({ note, ...lastingNameOf(note) })),
    ({ name }) => name,
  );
  const versionsOf = (note: PrivateNote): NonNullable<ReturnType<typeof present.get>> =>
    present.get(lastingNameOf(note)?.name) ?? [];
  const outdatedBy = (note: PrivateNote): PrivateNote[] =>
    versionsOf(note).flatMap(({ note, isEdited }) => (isEdited || withoutTagLine(note.text) !== note.text ? [] : note));
  const idsOf = (note: ImportedNote): string[] =>
    note.withTagLine ? [note.id, lastingNoteId(lastingNameOf(note)?.name ?? '', note.withTagLine)] : [note.id];
  const isPresent = (note: ImportedNote): boolean =>
    versionsOf(note).some(
      ({ ownId = '', note: { text } }) => idsOf(note).includes(ownId) || withoutTagLine(text) === note.text,
    );

  const absent = notes.filter((note) => !isPresent(note));
  const trashedIds = await trashedAmong('privateNotes', absent.flatMap(idsOf), freeIds);
  // Words that an import replaced are in the trash too, and may be written again.
  const wanted = absent.filter((note) => !idsOf(note).some((id) => trashedIds.has(id)) || outdatedBy(note).length > 0);
  const ids = await freeIds.assign('privateNotes', wanted, '');
  return {
    added: wanted.map((note) => ({ ...note, id: ids.get(note.id) ?? note.id })),
    outdated: wanted.flatMap(outdatedBy),
  };
}
