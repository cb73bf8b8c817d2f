import { Link } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Capture } from '@/lib/model/capture';
import { isOpenable, passageLink } from '@/lib/model/passage-link';
import { MenuItem } from '../ui/Menu';
import { tell } from '../ui/Snackbar';

async function copyLink(capture: Capture): Promise<void> {
  await navigator.clipboard.writeText(passageLink(capture) ?? capture.url);
  tell({ text: 'Link copied. It works without ARGUS.' });
}

export function CopyLinkItem({ capture }: { capture: Capture }): JSX.Element {
  return (
    <MenuItem icon={Link} disabled={!isOpenable(capture.url)} onSelect={() => copyLink(capture)}>
      Copy link
    </MenuItem>
  );
}
