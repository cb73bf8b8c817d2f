import type { JSX } from 'preact';
import type { Source } from '@/lib/model/source';
import { doiUrl } from '@/lib/sources/citation';
import { formOf, type SourceForm } from '@/lib/sources/form';
import { originOfField } from '@/lib/sources/standing';
import { markKeysExported } from '@/lib/sources/store/edit-sources';
import { commit } from '@/lib/store/commit';
import { FIELD_LABELS, ORIGIN_WORDS, SOURCE_FIELDS, TYPE_LABELS } from './fields';

/** Some papers have thousands. */
const AUTHORS_SHOWN = 12;

function factOf(source: Source, field: keyof SourceForm, text: string): JSX.Element | string {
  if (field === 'type') return TYPE_LABELS[text] ?? text;
  if (field === 'citeKey') {
    return (
      <>
        <code onCopy={() => commit(markKeysExported([source.citeKey]))}>{text}</code>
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
  if (field !== 'author' && field !== 'editor') return text;
  const names = text.replace(/[{}]/g, '').split('\n');
  const more = names.length - AUTHORS_SHOWN;
  return names.slice(0, AUTHORS_SHOWN).join('; ') + (more > 0 ? `; and ${more} more` : '');
}

/** A preview has the title too, and says nothing of origins. */
export function SourceFacts({ source, isPreview }: { source: Source; isPreview?: boolean }): JSX.Element {
  const form = formOf(source);
  const main = originOfField(source, 'title');

  /** The line above the facts says where the record is from, so only a field from elsewhere says so itself. */
  function originNote(field: keyof SourceForm): string | false {
    const origin = originOfField(source, field);
    if (isPreview || field === 'citeKey' || origin === main) return false;
    if (origin === 'user') return 'corrected';
    return (
      !['type', 'URL'].includes(field) && (origin === 'checked' ? 'checked by you' : `from ${ORIGIN_WORDS[origin]}`)
    );
  }

  return (
    <dl class="source-facts">
      {SOURCE_FIELDS.filter((field) => (isPreview || field !== 'title') && form[field]).map((field) => (
        <div key={field}>
          <dt>{FIELD_LABELS[field]}</dt>
          <dd>
            <bdi>{factOf(source, field, form[field])}</bdi>
            {originNote(field) && <span class="small quiet"> · {originNote(field)}</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
