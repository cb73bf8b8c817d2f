import { Spline } from 'lucide-preact';
import type { JSX } from 'preact';
import { IconButton } from '@/components/ui/Button';
import type { Capture } from '@/lib/model/capture';
import { cardSurface } from './card-surface';
import { dragLink } from './drag-link';

export function LinkHandle({ capture, onClick }: { capture: Capture; onClick(): unknown }): JSX.Element {
  return (
    <IconButton
      icon={Spline}
      class="link-handle"
      label="Connect"
      title="Drag to another card to connect, or click to search for one"
      onPointerDown={(event) => dragLink(event, cardSurface(event.currentTarget, capture.id, capture.sessionId))}
      onClick={onClick}
    />
  );
}
