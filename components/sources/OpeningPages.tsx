import { useSignal } from '@preact/signals';
import { ExternalLink } from 'lucide-preact';
import type { JSX } from 'preact';
import { QuoteWords } from '@/components/cards/QuoteWords';
import { usePictures } from '@/components/library/use-pictures';
import { useQuery } from '@/components/library/use-query';
import { copiesOfSource } from '@/lib/documents/files/store/source-copies';
import { openingPagesOf } from '@/lib/documents/jobs/kinds';
import { copyReaderUrl } from '@/lib/documents/web/browser/copy-reader';
import { isOpenable } from '@/lib/documents/web/text-fragment';
import type { Copy } from '@/lib/model/copy';
import type { Source } from '@/lib/model/source';
import { capturesOfSource } from '@/lib/store/queries/sources';
import { excerpt } from '@/lib/text/excerpt';

function KeptPages({ copy }: { copy: Copy }): JSX.Element {
  const isLarge = useSignal(false);
  const shown = usePictures(() => openingPagesOf(copy), copy.hash);
  if (typeof shown === 'string') return <p class="quiet">Its first page cannot be shown. {shown}</p>;
  if (!shown) return <progress aria-label="Drawing the first page" />;
  return (
    <>
      {shown.map(({ url, page }) => (
        <button
          key={url}
          type="button"
          aria-pressed={isLarge.value}
          title="Zoom"
          onClick={() => (isLarge.value = !isLarge.value)}
        >
          <img src={url} alt={`Page ${page} of the file`} />
        </button>
      ))}
    </>
  );
}

function LiveLink({ url }: { url: string }): JSX.Element {
  return (
    <a class="row" href={url} target="_blank" rel="noreferrer">
      <ExternalLink aria-hidden />
      <span class="truncate">{url}</span>
    </a>
  );
}

/** With no copy to show, what the browser called it and the first quote from it. Nothing is fetched. */
function WhatWasSeen({ source }: { source: Source }): JSX.Element {
  const [capture] = useQuery(() => capturesOfSource(source.id), [source.id]) ?? [];
  const url = [...source.urls, source.csl.URL ?? ''].find(isOpenable);
  return (
    <div class="stack opening-seen">
      {capture?.title && <h2 dir="auto">{capture.title}</h2>}
      {capture?.text && (
        <blockquote class="reading" dir="auto">
          <QuoteWords capture={capture} text={excerpt(capture.text, 400)} />
        </blockquote>
      )}
      <p class="quiet">No copy of it is kept.</p>
      {url && <LiveLink url={url} />}
    </div>
  );
}

/** A copy often lacks the byline and the date, which the live page has. */
function KeptArticle({ copy }: { copy: Copy }): JSX.Element {
  return (
    <>
      <iframe title="The page as it was kept" src={copyReaderUrl(copy.hash)} />
      {isOpenable(copy.url) && <LiveLink url={copy.url} />}
    </>
  );
}

const OPENING_OF: Record<Copy['type'], typeof KeptPages> = { 'application/pdf': KeptPages, 'text/html': KeptArticle };

export function OpeningPages({ source }: { source: Source }): JSX.Element {
  const copies = useQuery(() => copiesOfSource(source.id), [source.id]);
  // A PDF prints more of its record than an article does without the page around it.
  const copy = copies?.find(({ type }) => type === 'application/pdf') ?? copies?.[0];
  const Opening = copy && OPENING_OF[copy.type];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
    <figure class="opening-pages stack" aria-label="The work’s first page" tabIndex={0}>
      {copies && (Opening ? <Opening copy={copy} /> : <WhatWasSeen source={source} />)}
    </figure>
  );
}
