import { Image } from 'lucide-preact';
import type { JSX } from 'preact';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { wordsInLine } from '@/lib/argument/board/exports/manuscript';
import type { PagePreview } from '@/lib/exchange/jobs/export.worker';

function BlockView({ block }: { block: PagePreview['blocks'][number] }): JSX.Element {
  if (block.kind === 'list') return <p class="page-remark">{block.items.join('\n')}</p>;
  if (block.kind === 'hint') return <p class="page-remark quiet">{block.text}</p>;
  if (block.kind === 'side') return <p class={`page-side ${block.relation}`}>{block.text}</p>;
  const words = (
    <>
      <WithFormulas text={wordsInLine(block)} /> <span class="quiet">{block.citation}</span>
    </>
  );
  if (block.kind === 'heading') {
    return (
      <p class={block.level === 1 ? 'page-heading first' : 'page-heading'} dir="auto">
        {words}
      </p>
    );
  }
  const style = { marginInlineStart: `${block.depth}em` };
  if (block.kind === 'quote') {
    return (
      <blockquote style={style} dir="auto">
        {words}
      </blockquote>
    );
  }
  return (
    <p class="page-remark" style={style}>
      {block.kind === 'image' && <Image aria-hidden />}
      <strong>{block.kind === 'image' ? 'Image' : block.label}:</strong> {words}
    </p>
  );
}

/** The start of a Word file, much as Word shows it. */
export function PagePreviewView({ page: { title, blocks, isCut } }: { page: PagePreview }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard has to reach it to scroll it.
    <section class="export-preview export-page" aria-label="Preview" tabIndex={0}>
      <p class="page-title" dir="auto">
        {title}
      </p>
      {blocks.map((block, index) => (
        <BlockView key={index} block={block} />
      ))}
      {blocks.length === 0 && (
        <p class="page-remark quiet">Nothing here yet. Save a quote, and file it under a claim.</p>
      )}
      {isCut && <p class="page-remark quiet">The file goes on from here.</p>}
    </section>
  );
}
