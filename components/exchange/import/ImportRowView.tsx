import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { Button } from '@/components/ui/Button';
import { describeAdditions, type FilePreview, type Lines } from '@/lib/exchange/import-preview';
import type { ImportJob, ImportRow } from '@/lib/exchange/jobs/import-job';

const STATE_WORDS = { waiting: 'Waiting', reading: 'Reading…', read: 'Read' };

export const asSentence = (message: string): string => message.replace(/\.?$/, '.');

export function LineList({ title, lines, count }: Lines & { title: string }): JSX.Element | null {
  if (count === 0) return null;
  return (
    <section class="import-lines">
      <h3>{`${title} (${count.toLocaleString('en')})`}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must take the keyboard */}
      <ul class="plain-list small" tabIndex={0} aria-label={title}>
        {lines.map((line) => (
          <li key={line}>{line}</li>
        ))}
        {count > lines.length && <li>and {(count - lines.length).toLocaleString('en')} more</li>}
      </ul>
    </section>
  );
}

function Details({ preview, isAlone }: { preview: FilePreview; isAlone: boolean }): JSX.Element | null {
  const isOpen = useSignal(false);
  const { samples, skipped, warnings, citeKeys, unattached } = preview;
  if (samples.length + skipped.count + warnings.count + citeKeys.count + unattached.count === 0) return null;
  const counts = Object.entries({ skipped, 'not attached': unattached }).flatMap(([words, { count }]) =>
    count > 0 ? `${count.toLocaleString('en')} ${words}` : [],
  );
  const details = (isAlone || isOpen.value) && (
    <div class="stack import-details">
      {samples.map(({ id, text, title }) => (
        <figure key={id} class="import-sample">
          <blockquote dir="auto" class="reading clamped">
            {text}
          </blockquote>
          <figcaption class="quiet small truncate">{title}</figcaption>
        </figure>
      ))}
      <LineList title="Cite keys" {...citeKeys} />
      <LineList title="Not attached" {...unattached} />
      <LineList title="Skipped" {...skipped} />
      <LineList title="Imported with a warning" {...warnings} />
    </div>
  );
  if (isAlone) return details || null;
  return (
    <details onToggle={({ currentTarget }) => (isOpen.value = currentTarget.open)}>
      <summary class="quiet small">Details{counts.length > 0 && `, with ${counts.join(' and ')}`}</summary>
      {details}
    </details>
  );
}

interface Props {
  job: ImportJob;
  row: ImportRow;
  preview: FilePreview | undefined;
  /** The only file shows all that is known of it. */
  isAlone: boolean;
}

export function ImportRowView({ job, row, preview, isAlone }: Props): JSX.Element {
  const state = row.state.value;
  const problem = typeof state === 'object' ? state.problem : preview?.problem;
  const nameStart = row.path.lastIndexOf('/') + 1;
  function switchReading(): void {
    const { switchedIds } = job.choices.peek();
    const others = switchedIds.filter((id) => id !== row.id);
    void job.choose({ switchedIds: others.length < switchedIds.length ? others : [...others, row.id] });
  }
  return (
    <li>
      <div class="import-name">
        <bdi>
          <span class="quiet">{row.path.slice(0, nameStart)}</span>
          <strong>{row.path.slice(nameStart)}</strong>
        </bdi>
        <span class="quiet small">{preview?.format ?? (typeof state === 'string' && STATE_WORDS[state])}</span>
      </div>
      {problem && <p class="problem small">{asSentence(problem)}</p>}
      {preview && !problem && <p class="small">{describeAdditions(preview.added)}</p>}
      {preview?.remarks[0] && <p class="quiet small">{preview.remarks.map(asSentence).join(' ')}</p>}
      {preview?.otherFormat && (
        <Button look="link" class="small" onClick={switchReading}>
          Read as {preview.otherFormat} instead
        </Button>
      )}
      {preview && <Details preview={preview} isAlone={isAlone} />}
    </li>
  );
}
