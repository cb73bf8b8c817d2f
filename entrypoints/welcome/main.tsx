import { mountScreen } from '@/components/library/mount-screen';
import { Welcome } from '@/components/welcome/Welcome';
import { joinPad } from '@/lib/browser/join-pad';
import { readQuote } from '@/lib/page/read-quote';

joinPad(readQuote);
mountScreen(<Welcome />);
