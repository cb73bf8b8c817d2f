import { Split } from 'lucide-preact';
import type { JSX } from 'preact';
import { canOpen } from '@/lib/browser/open-source';
import { newId } from '@/lib/model/ids';
import type { Source } from '@/lib/model/source';
import { splitSource } from '@/lib/store/commands/edit-sources';
import { perform } from '../library/perform';
import { Button } from '../ui/Button';

export function SourceAddresses({ source: { id, urls } }: { source: Source }): JSX.Element | null {
  if (urls.length === 0) return null;
  return (
    <div class="field">
      <h3>Seen at</h3>
      <ul class="plain-list">
        {urls.map((url) => (
          <li key={url} class="row">
            <a class="truncate" href={canOpen(url) ? url : undefined} title={url} target="_blank" rel="noreferrer">
              {url}
            </a>
            {urls.length > 1 && (
              <Button
                look="ghost"
                icon={Split}
                title="Make this address, with its captures, a source of its own"
                onClick={() => perform(splitSource(id, url, newId('src')), 'Split into two sources')}
              >
                Split off
              </Button>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
