import type { JSX } from 'preact';
import type { Source } from '@/lib/model/source';
import { doiUrl } from '@/lib/sources/citation';
import { formOf, type SourceForm } from '@/lib/sources/form';
import { markKeysExported } from '@/lib/sources/store/edit-sources';
import { commit } from '@/lib/store/commit';
import { FIELD_LABELS, SOURCE_FIELDS, TYPE_LABELS } from './fields';

/** Some papers have thousands. */
const AUTHORS_SHOWN = 12;

function factOf(source: Source, field: keyof SourceForm, text: string): JSX.Element | string {
  if (field === 'type') return TYPE_LABELS[text] ?? text;
  if (field === 'citeKey') {
    return (
      <>
        <code onCopy={() => commit(markKeysExported([source.id]))}>{text}</code>
        {source.formerKeys && <span class="small quiet"> · also cited as {source.formerKeys.join(', ')}</span>}
      </>
    );
  }
  if (field === 'DOI') {
    return (
      <a href={doiUrl(text)} target="_blank" rel="noreferrer">
        {text}
      </a>
    );
  }
  if (field !== 'author') return text;
  const names = text.replace(/[{}]/g, '').split('\n');
  const more = names.length - AUTHORS_SHOWN;
  return names.slice(0, AUTHORS_SHOWN).join('; ') + (more > 0 ? `; and ${more} more` : '');
}

export function SourceFacts({ source }: { source: Source }): JSX.Element {
  const form = formOf(source);
  return (
    <dl class="source-facts">
      {SOURCE_FIELDS.filter((field) => field !== 'title' && form[field]).map((field) => (
        <div key={field}>
          <dt>{FIELD_LABELS[field]}</dt>
          <dd>
            <bdi>{factOf(source, field, form[field])}</bdi>
            {source.corrected?.includes(field) && <span class="small quiet"> · corrected</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
