import { mountScreen } from '@/components/shell/mount/mount-screen';
import { Welcome } from '@/components/shell/welcome/Welcome';
import { joinPad } from '@/lib/capture/browser/join-pad';
import { readQuote } from '@/lib/documents/page/read-quote';

joinPad(readQuote);
mountScreen(<Welcome />);
