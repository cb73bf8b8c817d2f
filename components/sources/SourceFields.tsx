import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Source } from '@/lib/model/source';
import { formOf, type SourceForm } from '@/lib/sources/form';
import { isConfirmed, originOfField, standingOf } from '@/lib/sources/standing';
import { FIELD_LABELS, ORIGIN_WORDS, SOURCE_FIELDS, TYPE_LABELS } from './fields';

const HINTS: Partial<SourceForm> = {
  author: 'One to a line, as Family, Given. Put {braces} around an organisation.',
  citeKey: 'Drafts that cite the old key will still work.',
};

/** What the user has typed, less what is as the record has it. */
export function editedFields(source: Source, typed: Partial<SourceForm>): Partial<SourceForm> {
  const form = formOf(source);
  return Object.fromEntries(
    Object.entries(typed).filter(([field, text]) => text.trim() !== form[field as keyof SourceForm].trim()),
  );
}

/** A title wraps so that all of it can be checked, and is still one line. */
function submitOnEnter(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || event.isComposing || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  (event.currentTarget as HTMLTextAreaElement).form?.requestSubmit();
}

interface Props {
  source: Source;
  /** A field that is not here shows what the record says now. */
  typed: Signal<Partial<SourceForm>>;
  focus?: keyof SourceForm;
}

export function SourceFields({ source, typed, focus }: Props): JSX.Element {
  const form = { ...formOf(source), ...typed.value };
  const { missing } = standingOf(source);
  const hasEditors = !!form.editor || 'editor' in typed.value || ['book', 'chapter'].includes(form.type);

  function control(field: keyof SourceForm): JSX.Element {
    const shared = {
      name: field,
      id: `source-${field}`,
      value: form[field],
      'aria-describedby': HINTS[field] && `source-${field}-hint`,
      onInput: ({ currentTarget }: { currentTarget: { value: string } }) => {
        typed.value = { ...typed.value, [field]: currentTarget.value };
      },
    };
    if (field === 'author' || field === 'editor')
      return <textarea {...shared} dir="auto" rows={field === 'author' ? 3 : 2} />;
    if (field === 'title' || field === 'container-title')
      return <textarea {...shared} class="one-line" dir="auto" rows={2} onKeyDown={submitOnEnter} />;
    if (field !== 'type') {
      const placeholder = field === 'issued' ? 'YYYY-MM-DD' : undefined;
      return <input {...shared} dir="auto" autocomplete="off" autofocus={field === focus} placeholder={placeholder} />;
    }
    return (
      <select {...shared}>
        {Object.entries({ [source.csl.type]: source.csl.type, ...TYPE_LABELS }).map(([type, label]) => (
          <option key={type} value={type}>
            {label}
          </option>
        ))}
      </select>
    );
  }

  function remark(field: keyof SourceForm): JSX.Element | false {
    if (field in typed.value || field === 'citeKey' || field === 'type') return false;
    if (missing.includes(field)) return <span class="small source-missing">missing</span>;
    // The record as a whole says where its title is from.
    const origin = originOfField(source, field);
    const isOdd =
      !!form[field] && !isConfirmed(source, field) && origin !== originOfField(source, 'title') && field !== 'URL';
    const words = `from ${ORIGIN_WORDS[origin]}`;
    return (
      isOdd && (
        <span class="small quiet truncate" title={words}>
          {words}
        </span>
      )
    );
  }

  return (
    <div class="source-form">
      {SOURCE_FIELDS.filter((field) => field !== 'editor' || hasEditors).map((field) => (
        <div key={field} class="field" data-field={field}>
          <div class="row source-label">
            <label for={`source-${field}`}>{FIELD_LABELS[field]}</label>
            {remark(field)}
          </div>
          {control(field)}
          {HINTS[field] && (
            <span id={`source-${field}-hint`} class="small quiet">
              {HINTS[field]}
            </span>
          )}
        </div>
      ))}
    </div>
  );
}
