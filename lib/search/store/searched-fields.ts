import type { Capture } from '@/lib/model/capture';
import type { Rows } from '@/lib/model/tables';
import { database } from '@/lib/store/database';
import { privateNotesOn } from '@/lib/store/queries/notes';
import type { FoundRow } from '../search-index';
import { sourceFields } from '../source-fields';

export const TAG_ON_SOURCE = 'Tag on source';

export interface SearchedField {
  label: string;
  text: string;
}

/** All that a search reads about a capture beside its quote. It includes private notes. */
export async function searchedFieldsOf({ id, sourceId = '', title }: Capture): Promise<SearchedField[]> {
  const [notes, source, sourceNotes] = await Promise.all([
    privateNotesOn({ captureId: id }),
    database.sources.get(sourceId),
    privateNotesOn({ sourceId }),
  ]);
  const fields = source && sourceFields(source);
  return [
    { label: 'Title', text: title },
    { label: 'Title', text: fields?.title ?? '' },
    { label: 'Author', text: fields?.authors ?? '' },
    ...(source?.tags ?? []).map((text) => ({ label: TAG_ON_SOURCE, text })),
    ...notes.map(({ text }) => ({ label: 'Note', text })),
    ...sourceNotes.map(({ text }) => ({ label: 'Note on source', text })),
  ];
}

export const readFoundRow = ({ table, id }: FoundRow): Promise<Rows[FoundRow['table']] | undefined> =>
  database[table].get(id);
