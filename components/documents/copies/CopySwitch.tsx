import { FileCheck, FileX } from 'lucide-preact';
import type { JSX } from 'preact';
import { useReadingUrl } from '@/components/library/use-reading-url';
import { useStored } from '@/components/library/use-stored';
import { MenuItem } from '@/components/ui/Menu';
import { keepsPages, sitesNotCopied, switchCopies } from '@/lib/documents/web/browser/copy-switches';
import { siteOf } from '@/lib/model/page-key';

export function CopySwitchItem(): JSX.Element | null {
  const site = siteOf(useReadingUrl() ?? '');
  const [keeps, notCopied] = [useStored(keepsPages), useStored(sitesNotCopied)];
  if (!site || !keeps) return null;
  const isOff = notCopied?.includes(site);
  return (
    <MenuItem icon={isOff ? FileCheck : FileX} onSelect={() => switchCopies(site, isOff ? 'on' : 'off')}>
      Keep {isOff ? 'copies' : 'no copies'} of {site}
    </MenuItem>
  );
}
