import { findArrival, fromFile } from '@/components/reader/arrival';
import { Reader } from '@/components/reader/Reader';
import { readSelection, reportTouches } from '@/components/reader/read-selection';
import { openArrival, stage } from '@/components/reader/reader-state';
import { mount } from '@/components/ui/mount';
import { joinPad } from '@/lib/browser/join-pad';

joinPad(readSelection);
reportTouches();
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
