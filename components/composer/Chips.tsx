import { TextQuote, X } from 'lucide-preact';
import type { JSX } from 'preact';
import type { CurrentCapture } from '@/lib/model/current-capture';
import { excerpt } from '@/lib/model/excerpt';
import { pixelSize } from '@/lib/model/image';
import { discardCurrent } from '../current/discard-current';
import { IconButton } from '../ui/Button';

/** The attachments are the current captures themselves, so the composer and the panel never disagree. */
export function Chips({ held }: { held: CurrentCapture[] }): JSX.Element {
  return (
    <ul class="plain-list row wrap chips" aria-label="Attachments">
      {held.map((current) => {
        const { id, quote, picture } = current;
        const words = picture ? pixelSize(picture) : excerpt(quote.text, 60);
        return (
          <li key={id} class="row" title={[excerpt(quote.text, 400), quote.sighting.title].join('\n').trim()}>
            {picture ? <img src={picture.thumbnail} alt="Region" /> : <TextQuote aria-hidden />}
            <bdi class="truncate">{words}</bdi>
            <IconButton icon={X} label={`Remove ${words}`} onClick={() => discardCurrent(current)} />
          </li>
        );
      })}
    </ul>
  );
}
