import { Crop, ExternalLink, FileDiff, Library, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { browser } from 'wxt/browser';
import { openWorkspace } from '@/components/library/open-workspace';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { Menu, MenuItem } from '@/components/ui/Menu';
import { sendMessage } from '@/lib/browser/messages';
import { deleteCopies } from '@/lib/documents/files/store/kept-copies';
import { copiesOfSource, type ListedCopy, versionsAmong } from '@/lib/documents/files/store/source-copies';
import { copyReaderUrl } from '@/lib/documents/web/browser/copy-reader';
import { isOpenable } from '@/lib/documents/web/text-fragment';
import { siteOf } from '@/lib/model/page-key';
import { CopyOptions, copyDate, showWhatChanged } from '../copies/WhatChanged';

export function CopyBar({ copy }: { copy: ListedCopy }): JSX.Element {
  const { id, hash, url, title, sourceId } = copy;
  const versions = versionsAmong(useQuery(() => copiesOfSource(sourceId ?? ''), [sourceId]) ?? [], copy);
  return (
    <header class="copy-bar row">
      <p class="row grow copy-name" title={`${title}\n${url}`}>
        <bdi class="truncate">{title}</bdi>
        <span class="quiet truncate">{siteOf(url)}</span>
      </p>
      {versions.length > 1 ? (
        <>
          <select
            aria-label="The copy of"
            value={hash}
            onChange={({ currentTarget }) => location.replace(copyReaderUrl(currentTarget.value))}
          >
            <CopyOptions copies={versions} />
          </select>
          <Button look="ghost" icon={FileDiff} title="What changed" onClick={() => showWhatChanged(versions, copy)}>
            <span class="copy-label">What changed</span>
          </Button>
        </>
      ) : (
        <span class="quiet copy-date">Kept on {copyDate(copy)}</span>
      )}
      <Button
        look="ghost"
        icon={ExternalLink}
        title={url}
        disabled={!isOpenable(url)}
        onClick={() => browser.tabs.create({ url })}
      >
        <span class="copy-label">Live page</span>
      </Button>
      <Menu label="More">
        <MenuItem icon={Crop} onSelect={() => sendMessage('captureRegionHere')}>
          Capture region
        </MenuItem>
        <MenuItem icon={Library} disabled={!sourceId} onSelect={() => openWorkspace(`sources/${sourceId}`)}>
          Source details
        </MenuItem>
        <hr />
        <MenuItem danger icon={Trash2} onSelect={() => perform(deleteCopies([id]), 'Copy deleted')}>
          Delete this copy
        </MenuItem>
      </Menu>
    </header>
  );
}
