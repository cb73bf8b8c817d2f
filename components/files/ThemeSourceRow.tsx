import { BookOpen, FolderInput, Info, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted } from '@/lib/model/count';
import { authorYear, titleOf } from '@/lib/model/sources/citation';
import { deleteThemeSource, moveThemeSource } from '@/lib/store/commands/theme-sources';
import type { ThemeSource } from '@/lib/store/queries/theme-sources';
import { NamedOptions } from '../filing/PlaceOptions';
import { useDesk } from '../library/desk';
import { perform } from '../library/perform';
import { SourceBadge } from '../sources/SourceBadge';
import { Dialog, openDialog } from '../ui/Dialog';
import { Menu, MenuItem } from '../ui/Menu';
import { openWorkspace } from '../workspace/open-workspace';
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
  const others = useDesk().themes.filter(({ id }) => id !== themeId);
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
  const { theme, themes } = useDesk();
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
