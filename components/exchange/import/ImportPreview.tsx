import type { JSX } from 'preact';
import { additionsOf, addsAnything } from '@/lib/exchange/jobs/additions';
import type { Lines, Preview } from '@/lib/exchange/jobs/import.worker';
import { counted } from '@/lib/text/excerpt';

function LineList({ title, lines, count }: Lines & { title: string }): JSX.Element | null {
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

export function ImportPreview({ preview, wantsNew }: { preview: Preview; wantsNew: boolean }): JSX.Element {
  const { added, known, updatedSources, samples, session } = preview;
  const additions = additionsOf(preview);
  const present = [
    known.captures && counted(known.captures, 'capture'),
    known.sources && counted(known.sources, 'source'),
  ];
  return (
    <>
      <h3>
        {additions.length > 0
          ? `Adds ${additions.join(', ')}`
          : addsAnything(preview)
            ? 'Adds nothing new'
            : 'Nothing to add'}
      </h3>
      {wantsNew && !added.sessions && (
        <p>The session “{session.name}” holds this file already, so no new one is made.</p>
      )}
      {present.some(Boolean) && <p class="quiet">Already here: {present.filter(Boolean).join(', ')}.</p>}
      {updatedSources > 0 && <p class="quiet">Fills in details of {counted(updatedSources, 'source')}.</p>}
      {samples.map(({ id, text, title }) => (
        <figure key={id} class="import-sample">
          <blockquote dir="auto" class="reading clamped">
            {text}
          </blockquote>
          <figcaption class="quiet small truncate">{title}</figcaption>
        </figure>
      ))}
      <LineList title="Cite keys" {...preview.remarks} />
      <LineList title="Skipped" {...preview.skipped} />
    </>
  );
}
