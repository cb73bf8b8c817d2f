import '@/components/ui/base.css';
import { render } from 'preact';
import { Help } from '@/components/help/Help';
import { joinPad } from '@/lib/capture/browser/join-pad';

// Help needs no library, so it also opens when that does not.
joinPad();
render(<Help />, document.body);
