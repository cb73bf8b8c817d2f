import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { RegionPicture } from '@/components/cards/RegionImage';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { IconButton } from '@/components/ui/Button';
import { pagesOf } from '@/lib/documents/kinds';
import type { CurrentCapture } from '@/lib/model/current-capture';
import { pixelSize } from '@/lib/model/image';
import { SaveForm } from './SaveForm';
import { discardCurrent } from './saving';
import './current.css';

function Waiting({ current }: { current: CurrentCapture }): JSX.Element {
  const { quote, picture } = current;
  const { title, url } = quote.metadata;
  return (
    <li class="row">
      <div class="field grow">
        {picture ? (
          <RegionPicture picture={picture} title={title} />
        ) : (
          <blockquote class="reading clamped" dir="auto">
            <WithFormulas text={quote.text.slice(0, 1200)} of={quote} />
          </blockquote>
        )}
        <div class="quiet small">
          <p class="truncate" dir="auto">
            {[title, pagesOf(quote), picture && pixelSize(picture)].filter(Boolean).join(' · ')}
          </p>
          <p class="truncate" title={url}>
            {url}
          </p>
        </div>
      </div>
      <IconButton icon={X} label="Discard" onClick={() => discardCurrent(current)} />
    </li>
  );
}

export function CurrentCaptures({ held }: { held: CurrentCapture[] }): JSX.Element {
  return (
    <section class="current-captures" aria-label="Current capture">
      <h3>
        Current capture <span class="quiet small">Not saved yet</span>
      </h3>
      <ul class="plain-list stack">
        {held.map((current) => (
          <Waiting key={current.id} current={current} />
        ))}
      </ul>
      <SaveForm held={held} />
    </section>
  );
}
