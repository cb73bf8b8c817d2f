import { Split } from 'lucide-preact';
import type { JSX } from 'preact';
import { isOpenable } from '@/lib/documents/web/text-fragment';
import { newId } from '@/lib/model/ids';
import type { Source } from '@/lib/model/source';
import { authorYear } from '@/lib/sources/citation';
import { separableUrls } from '@/lib/sources/record';
import { splitSource, unmergeSource } from '@/lib/sources/store/split-source';
import type { Command } from '@/lib/store/commit';
import { perform } from '../library/perform';
import { Button } from '../ui/Button';

function SplitButton({ about, split }: { about: string; split(newSourceId: string): Command }): JSX.Element {
  return (
    <Button
      look="ghost"
      icon={Split}
      title={about}
      onClick={() => perform(split(newId('src')), 'Split into two sources')}
    >
      Split off
    </Button>
  );
}

export function SourceAddresses({ source }: { source: Source }): JSX.Element | null {
  const { id, urls } = source;
  const absorbed = Object.values(source.absorbed ?? {}).flatMap((record) => record.urls);
  const separable = separableUrls(source).filter((url) => !absorbed.includes(url));
  if (urls.length === 0) return null;
  return (
    <div class="field">
      <h3>Seen at</h3>
      <ul class="plain-list">
        {urls.map((url) => (
          <li key={url} class="row">
            <a class="truncate" href={isOpenable(url) ? url : undefined} title={url} target="_blank" rel="noreferrer">
              {url}
            </a>
            {separable.includes(url) && (
              <SplitButton
                about="Make this address, with its captures, a source of its own"
                split={(newSourceId) => splitSource(id, url, newSourceId)}
              />
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function MergedRecords({ source: { id, absorbed } }: { source: Source }): JSX.Element | null {
  if (!absorbed) return null;
  return (
    <div class="field">
      <h3>Merged into it</h3>
      <ul class="plain-list">
        {Object.entries(absorbed).map(([recordId, { csl, citeKey }]) => (
          <li key={recordId} class="row">
            <bdi class="truncate">{[csl.title, authorYear(csl)].filter(Boolean).join(' · ')}</bdi>
            <code class="truncate">{citeKey}</code>
            <SplitButton
              about="Give this work its own record, key and captures again"
              split={(newSourceId) => unmergeSource(id, recordId, newSourceId)}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
