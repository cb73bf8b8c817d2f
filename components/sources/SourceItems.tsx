import { Library, Quote } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Capture } from '@/lib/model/capture';
import { quoteWithCitation } from '@/lib/model/sources/citation';
import { getSource } from '@/lib/store/queries/sources';
import { MenuItem } from '../ui/Menu';
import { tell } from '../ui/Snackbar';
import { openWorkspace } from '../workspace/open-workspace';

async function copyWithCitation(capture: Capture): Promise<void> {
  await navigator.clipboard.writeText(quoteWithCitation(capture, await getSource(capture.sourceId)));
  tell({ text: 'Copied with citation' });
}

export function SourceItems({ capture }: { capture: Capture }): JSX.Element {
  return (
    <>
      <MenuItem icon={Quote} onSelect={() => copyWithCitation(capture)}>
        Copy with citation
      </MenuItem>
      <MenuItem
        icon={Library}
        disabled={!capture.sourceId}
        onSelect={() => openWorkspace(`sources/${capture.sourceId}`)}
      >
        Source details
      </MenuItem>
    </>
  );
}
