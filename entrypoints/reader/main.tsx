import { findArrival, fromFile } from '@/components/documents/pdf/arrival';
import { fallBackOnKeptCopy } from '@/components/documents/pdf/kept-copy';
import { placeRegion } from '@/components/documents/pdf/place-region';
import { READER_ADVICE, Reader } from '@/components/documents/pdf/Reader';
import { readReaderSelection, reportTouches } from '@/components/documents/pdf/read-selection';
import { openArrival, stage } from '@/components/documents/pdf/reader-state';
import { mount } from '@/components/ui/mount';
import { hostComposer } from '@/lib/ask/browser/host-composer';
import { onMessage } from '@/lib/browser/messages';
import { answerRegions } from '@/lib/capture/browser/answer-regions';
import { joinPad } from '@/lib/capture/browser/join-pad';
import { hideOverlays } from '@/lib/capture/page/region/hide-overlays';

joinPad(readReaderSelection, '.pdfViewer');
reportTouches();
fallBackOnKeptCopy();
onMessage('placeRegion', ({ data: box }) => placeRegion(box));
onMessage('hideOverlays', ({ data: isHidden }) => hideOverlays(isHidden));
answerRegions();
hostComposer();
mount(<Reader />, READER_ADVICE);

// Under a PDF's own address, a dropped file is left to the browser.
if (window === top) {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    history.replaceState(null, '', location.pathname);
    void openArrival(fromFile(file));
  });
}

void findArrival().then(async (arrival) => {
  if (arrival) await openArrival(arrival);
  else stage.value = { is: 'choosing' };
});
