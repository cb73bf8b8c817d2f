import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { ExcerptRow } from '@/components/cards/ExcerptRow';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { Dialog } from '@/components/ui/Dialog';
import { connect } from '@/lib/argument/store/connections';
import type { Excerpt } from '@/lib/model/answer';
import type { Capture } from '@/lib/model/capture';
import { finder } from '@/lib/search/jobs/finder-client';
import { excerptsOf } from '@/lib/search/store/evidence';
import { connectionsOf } from '@/lib/store/queries/connections';

const SHOWN = 8;

async function relatedTo({ id, text, sessionId, themeId }: Capture): Promise<Excerpt[]> {
  const scope = { level: 'session' as const, sessionId, themeId };
  const found = await finder.find({ scope, queries: [{ text: text.slice(0, 2000) }], limit: 50, maxLength: 1200 });
  return excerptsOf(found.filter((other) => other.from === 'captures' && other.id !== id).slice(0, SHOWN));
}

/** Shared words cannot tell support from contradiction, so these are called related and no more. */
export function RelatedDialog({ capture }: { capture: Capture }): JSX.Element {
  const related = useSignal<Excerpt[] | undefined>(undefined);
  useEffect(() => void relatedTo(capture).then((found) => (related.value = found)), []);
  const connected = useQuery(() => connectionsOf(capture.id), [])?.map(({ other }) => other.id) ?? [];
  return (
    <Dialog title="Related captures">
      <p class="quiet" role="status">
        {related.value?.length === 0
          ? 'No other capture of this session shares its keywords.'
          : related.value
            ? 'These share keywords with it.'
            : 'Searching…'}
      </p>
      {related.value?.map(({ id = '', ...excerpt }) => (
        <div key={id} class="row">
          <ExcerptRow excerpt={{ id, ...excerpt }} />
          <Button
            disabled={connected.includes(id)}
            onClick={() => perform(connect({ fromId: capture.id, toId: id, relationship: 'see also' }))}
          >
            {connected.includes(id) ? 'Connected' : 'Connect'}
          </Button>
        </div>
      ))}
    </Dialog>
  );
}
