import { CopyPreview, CopyReader } from '@/components/documents/web/CopyReader';
import { placeRegionInCopy, readCopySelection } from '@/components/documents/web/shown-copy';
import { mountScreen } from '@/components/shell/mount/mount-screen';
import { mount } from '@/components/ui/mount';
import { hostComposer } from '@/lib/ask/browser/host-composer';
import { onMessage } from '@/lib/browser/messages';
import { answerRegions } from '@/lib/capture/browser/answer-regions';
import { joinPad } from '@/lib/capture/browser/join-pad';
import { hideOverlays } from '@/lib/capture/page/region/hide-overlays';

const hash = new URLSearchParams(location.search).get('kept') ?? '';

if (window === top) {
  joinPad(readCopySelection);
  onMessage('placeRegion', placeRegionInCopy);
  onMessage('hideOverlays', ({ data: isHidden }) => hideOverlays(isHidden));
  answerRegions();
  hostComposer();
  mountScreen(<CopyReader hash={hash} />, { needsFiling: false });
} else mount(<CopyPreview hash={hash} />, { reassurance: 'Your work is safe.' });
