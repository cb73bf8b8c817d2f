import { render } from 'preact';
import { FindingTip } from '@/components/critique/FindingTip';
import { sendMessage } from '@/lib/browser/messages';

document.body.classList.toggle('above', location.search === '?above');
void sendMessage('redeemFinding', location.hash.slice(1)).then((finding) => {
  if (finding) render(<FindingTip finding={finding} />, document.body);
});
