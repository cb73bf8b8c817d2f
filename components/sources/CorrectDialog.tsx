import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Source } from '@/lib/model/source';
import { formOf, readCorrection, type SourceForm } from '@/lib/sources/form';
import { correctSource } from '@/lib/sources/store/edit-sources';
import { unlessChanged } from '@/lib/store/unless-changed';
import { perform } from '../library/perform';
import { Dialog } from '../ui/Dialog';
import { FIELD_LABELS, SOURCE_FIELDS } from './fields';
import { editedFields, SourceFields } from './SourceFields';

export function CorrectDialog({ source, focus }: { source: Source; focus?: keyof SourceForm }): JSX.Element {
  const typed = useSignal<Partial<SourceForm>>({});
  const seen = useRef({ table: 'sources' as const, id: source.id, row: source }).current;

  async function save(): Promise<void> {
    const edited = editedFields(source, typed.value);
    const fields = SOURCE_FIELDS.filter((field) => field in edited);
    if (fields.length === 0) return;
    const watched = (row: Source): Record<string, string> =>
      Object.fromEntries(fields.map((field) => [FIELD_LABELS[field], formOf(row)[field]]));
    await perform(unlessChanged(seen, watched, correctSource(source.id, readCorrection(edited))), 'Source corrected');
  }

  return (
    <Dialog title="Correct source" wide submitLabel="Save" onSubmit={save}>
      <p class="quiet">What you change here is never overwritten by a later visit, import or look-up.</p>
      <SourceFields source={source} typed={typed} focus={focus} />
    </Dialog>
  );
}
