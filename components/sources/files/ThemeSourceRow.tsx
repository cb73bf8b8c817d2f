import { BookOpen, FolderInput, Info, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { NamedOptions } from '@/components/cards/PlaceOptions';
import { SourceBadge } from '@/components/cards/SourceBadge';
import { useActiveFiling } from '@/components/library/active-filing';
import { openWorkspace } from '@/components/library/open-workspace';
import { perform } from '@/components/library/perform';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { Menu, MenuItem } from '@/components/ui/Menu';
import { authorYear, titleOf } from '@/lib/sources/citation';
import type { ThemeSource } from '@/lib/sources/store/filed-sources';
import { deleteThemeSource, moveThemeSource } from '@/lib/sources/store/theme-sources';
import { counted } from '@/lib/text/excerpt';
import { FileDialog } from './FileDialog';

function contentsOf({ passageCount, summary, captureCount }: ThemeSource): string {
  const parts = [
    passageCount > 0 && counted(passageCount, 'passage'),
    summary && 'a summary',
    captureCount > 0 && counted(captureCount, 'capture'),
  ];
  return parts.filter(Boolean).join(', ');
}

function MoveSourceDialog({ entry, themeId }: { entry: ThemeSource; themeId: string }): JSX.Element {
  const others = useActiveFiling().themes.filter(({ id }) => id !== themeId);
  const move = (form: FormData): Promise<void> =>
    perform(moveThemeSource(entry.source.id, themeId, String(form.get('to'))), `Moved ${contentsOf(entry)}`);
  return (
    <Dialog title={`Move “${titleOf(entry.source)}”`} submitLabel="Move" onSubmit={move}>
      <label class="field">
        To the theme
        <select name="to">
          <NamedOptions rows={others} />
        </select>
      </label>
      <p class="quiet">With {contentsOf(entry)}.</p>
    </Dialog>
  );
}

export function ThemeSourceRow({ entry }: { entry: ThemeSource }): JSX.Element {
  const { theme, themes } = useActiveFiling();
  const { source, filed } = entry;
  const showDetails = (): Promise<void> => openWorkspace(`sources/${encodeURIComponent(source.id)}`);
  const read = filed && (() => openDialog(<FileDialog entry={entry} filedSourceId={filed.id} />));
  return (
    <div class="theme-source row">
      <button type="button" class="row-button grow" onClick={read ?? showDetails}>
        <span class="theme-source-title truncate" dir="auto">
          {titleOf(source)}
        </span>
        <span class="row small quiet">
          <SourceBadge kind={filed && source.kind !== 'conversation' ? 'file' : source.kind} />
          <span class="truncate">{[contentsOf(entry), authorYear(source.csl)].filter(Boolean).join(' · ')}</span>
        </span>
      </button>
      <Menu label={`Actions for ${titleOf(source)}`}>
        {read && (
          <MenuItem icon={BookOpen} onSelect={read}>
            Read
          </MenuItem>
        )}
        <MenuItem icon={Info} onSelect={showDetails}>
          Source details
        </MenuItem>
        <MenuItem
          icon={FolderInput}
          disabled={themes.length === 1}
          onSelect={() => openDialog(<MoveSourceDialog entry={entry} themeId={theme.id} />)}
        >
          Move to another theme…
        </MenuItem>
        <hr />
        <MenuItem
          danger
          icon={Trash2}
          onSelect={() => perform(deleteThemeSource(source.id, theme.id), `Deleted ${contentsOf(entry)}`)}
        >
          Delete from this theme
        </MenuItem>
      </Menu>
    </div>
  );
}
