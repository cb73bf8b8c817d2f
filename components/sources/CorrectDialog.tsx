import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Source } from '@/lib/model/source';
import { formOf, readCorrection, type SourceForm } from '@/lib/sources/form';
import { correctSource } from '@/lib/sources/store/edit-sources';
import { unlessChanged } from '@/lib/store/unless-changed';
import { perform } from '../library/perform';
import { Dialog } from '../ui/Dialog';
import { FIELD_LABELS, SOURCE_FIELDS, TYPE_LABELS } from './fields';

const HINTS: Partial<SourceForm> = {
  author: 'One to a line, as Family, Given. Put {braces} around an organisation.',
  citeKey: 'An old key goes on naming this work if you have exported or copied it from here.',
};

export function CorrectDialog({ source, focus }: { source: Source; focus?: keyof SourceForm }): JSX.Element {
  const form = formOf(source);
  const seen = useRef({ table: 'sources' as const, id: source.id, row: source }).current;

  async function save(data: FormData): Promise<void> {
    const entered = SOURCE_FIELDS.map((field) => [field, String(data.get(field))] as const);
    const edited = entered.filter(([field, text]) => text.trim() !== form[field].trim());
    if (edited.length === 0) return;
    const editedFields = (row: Source): Record<string, string> =>
      Object.fromEntries(edited.map(([field]) => [FIELD_LABELS[field], formOf(row)[field]]));
    const command = correctSource(source.id, readCorrection(Object.fromEntries(edited)));
    await perform(unlessChanged(seen, editedFields, command), 'Source corrected');
  }

  function control(field: keyof SourceForm): JSX.Element {
    const shared = { name: field, id: `source-${field}`, 'aria-describedby': HINTS[field] && `source-${field}-hint` };
    if (field === 'author') return <textarea {...shared} dir="auto" rows={3} defaultValue={form.author} />;
    if (field !== 'type') {
      const placeholder = field === 'issued' ? 'YYYY-MM-DD' : undefined;
      return (
        <input
          {...shared}
          dir="auto"
          autocomplete="off"
          autofocus={field === focus}
          placeholder={placeholder}
          defaultValue={form[field]}
        />
      );
    }
    return (
      <select {...shared}>
        {Object.entries({ [form.type]: form.type, ...TYPE_LABELS }).map(([type, label]) => (
          <option key={type} value={type}>
            {label}
          </option>
        ))}
      </select>
    );
  }

  return (
    <Dialog title="Correct source" wide submitLabel="Save" onSubmit={save}>
      <p class="quiet">What you change here is never overwritten by a later visit or look-up.</p>
      <div class="source-form">
        {SOURCE_FIELDS.map((field) => (
          <div key={field} class="field" data-field={field}>
            <label for={`source-${field}`}>{FIELD_LABELS[field]}</label>
            {control(field)}
            {HINTS[field] && (
              <span id={`source-${field}-hint`} class="small quiet">
                {HINTS[field]}
              </span>
            )}
          </div>
        ))}
      </div>
    </Dialog>
  );
}
