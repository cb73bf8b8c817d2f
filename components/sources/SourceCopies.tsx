import { BookOpen, FileDiff, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { copyDate, showWhatChanged } from '@/components/documents/copies/WhatChanged';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { useStored } from '@/components/library/use-stored';
import { Button, IconButton } from '@/components/ui/Button';
import { Time } from '@/components/ui/Time';
import { isAmong } from '@/lib/browser/sites-off';
import { openInCopy } from '@/lib/documents/browser/kinds';
import { deleteCopies } from '@/lib/documents/files/store/kept-copies';
import { copiesOfSource, type ListedCopy, versionsAmong } from '@/lib/documents/files/store/source-copies';
import { keepsPdfs } from '@/lib/documents/pdf/browser/pdf-reader';
import { keepsPages, sitesNotCopied } from '@/lib/documents/web/browser/copy-switches';
import { missingCopiesOf } from '@/lib/documents/web/store/page-copies';
import type { Copy } from '@/lib/model/copy';
import { locatorAt } from '@/lib/model/locator-fields';
import { plainUrl } from '@/lib/model/page-key';
import type { Source } from '@/lib/model/source';
import { counted, inBytes } from '@/lib/text/excerpt';

const TYPE_WORDS: Record<Copy['type'], string> = { 'application/pdf': 'PDF', 'text/html': 'Page' };

function stateOf({ isHere, text }: ListedCopy): string {
  if (!isHere) return 'has not arrived in this browser';
  return text ? (text.words > 0 ? counted(text.words, 'word') : 'no text') : 'still being read';
}

function CopyRow({ copy, all }: { copy: ListedCopy; all: ListedCopy[] }): JSX.Element {
  const versions = versionsAmong(all, copy);
  const date = copyDate(copy, all);
  const problem = [copy.problem, copy.text?.problem].filter(Boolean).join(' ');
  return (
    <li class="source-part row">
      <span class="grow source-part-lines">
        <span>{date}</span>
        <span class="small quiet">{[TYPE_WORDS[copy.type], inBytes(copy.size), stateOf(copy)].join(' · ')}</span>
        {versions.length < all.length && <bdi class="small quiet truncate">{plainUrl(copy.url) || copy.name}</bdi>}
        {problem && <span class="small quiet">{problem}</span>}
      </span>
      <span class="row source-part-actions">
        {copy !== versions.at(-1) && (
          <Button look="ghost" icon={FileDiff} onClick={() => showWhatChanged(versions, copy)}>
            What changed
          </Button>
        )}
        <Button look="ghost" icon={BookOpen} disabled={!copy.isHere} onClick={() => openInCopy(copy)}>
          Open
        </Button>
        <IconButton
          icon={Trash2}
          label={`Delete the copy of ${date}`}
          onClick={() => perform(deleteCopies([copy.id]), 'Copy deleted')}
        />
      </span>
    </li>
  );
}

/** For a source that has no copy, and whose last capture met no fault. */
function NoCopy({ source: { kind, urls } }: { source: Source }): JSX.Element {
  const [keeps, sites = []] = [useStored(kind === 'pdf' ? keepsPdfs : keepsPages), useStored(sitesNotCopied)];
  const [url] = urls;
  let reason = 'The next capture from it keeps one.';
  if (keeps === false) reason = 'Keeping them is switched off in Settings.';
  else if (kind !== 'pdf' && urls.some((each) => isAmong(sites, each)))
    reason = 'Keeping them is switched off for this site in Settings.';
  else if (url && locatorAt(url).kind === 'chat') reason = 'A chat is kept only when you save it.';
  return <p class="quiet">No copy is kept. {reason}</p>;
}

export function SourceCopies({ source }: { source: Source }): JSX.Element | null {
  const [copies, missing = []] =
    useQuery(() => Promise.all([copiesOfSource(source.id), missingCopiesOf(source.id)]), [source.id]) ?? [];
  const hasNone = copies?.length === 0 && missing.length === 0;
  // Its passages are all that there is of a text file or a saved conversation.
  if (!copies || (hasNone && ['file', 'conversation'].includes(source.kind))) return null;
  return (
    <section class="field" aria-label="Kept copies">
      <h3>Kept copies</h3>
      {hasNone && <NoCopy source={source} />}
      {missing.map(({ pageKey, at, problem }) => (
        <p key={pageKey}>
          <span class="source-missing">
            The last capture (<Time time={at} />) got no copy.
          </span>{' '}
          {problem}
        </p>
      ))}
      {copies.length > 0 && (
        <ul class="plain-list">
          {copies.map((copy) => (
            <CopyRow key={copy.id} copy={copy} all={copies} />
          ))}
        </ul>
      )}
    </section>
  );
}
