import { findArrival, fromFile } from '@/components/reader/arrival';
import { placeRegion } from '@/components/reader/place-region';
import { Reader } from '@/components/reader/Reader';
import { readSelection, reportTouches } from '@/components/reader/read-selection';
import { openArrival, stage } from '@/components/reader/reader-state';
import { mount } from '@/components/ui/mount';
import { answerRegions } from '@/lib/browser/answer-regions';
import { hostComposer } from '@/lib/browser/host-composer';
import { joinPad } from '@/lib/browser/join-pad';
import { onMessage } from '@/lib/browser/messages';
import { stepAside } from '@/lib/page/region/step-aside';

joinPad(readSelection);
reportTouches();
onMessage('placeInPdf', ({ data: box }) => placeRegion(box));
onMessage('stepAside', ({ data: isAside }) => stepAside(isAside));
answerRegions();
hostComposer();
mount(<Reader />);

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
