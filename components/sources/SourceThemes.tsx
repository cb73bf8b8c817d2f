import { BookOpen, FolderInput, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { NamedOptions } from '@/components/cards/PlaceOptions';
import { useActiveFiling } from '@/components/library/active-filing';
import { perform } from '@/components/library/perform';
import { useQuery } from '@/components/library/use-query';
import { Button } from '@/components/ui/Button';
import { Dialog, openDialog } from '@/components/ui/Dialog';
import { Menu, MenuItem } from '@/components/ui/Menu';
import type { Source } from '@/lib/model/source';
import { titleOf } from '@/lib/sources/citation';
import { type SourceInTheme, type ThemeSource, themesOfSource } from '@/lib/sources/store/filed-sources';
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

function MoveSourceDialog({ entry }: { entry: SourceInTheme }): JSX.Element {
  const { source, theme, filing } = entry;
  const move = (form: FormData): Promise<void> =>
    perform(moveThemeSource(source.id, theme.id, String(form.get('to'))), `Moved ${contentsOf(entry)}`);
  return (
    <Dialog title={`Move “${titleOf(source)}”`} submitLabel="Move" onSubmit={move}>
      <label class="field">
        To the theme
        <select name="to">
          <NamedOptions rows={filing.themes.filter(({ id }) => id !== theme.id)} />
        </select>
      </label>
      <p class="quiet">With {contentsOf(entry)}.</p>
    </Dialog>
  );
}

function ThemeRow({ entry }: { entry: SourceInTheme }): JSX.Element {
  const { source, filed, theme, filing } = entry;
  const isElsewhere = filing.session.id !== useActiveFiling().session.id;
  return (
    <li class="source-part row">
      <span class="grow">
        <bdi>{isElsewhere ? `${filing.session.name} › ${theme.name}` : theme.name}</bdi>
        <span class="quiet"> · {contentsOf(entry)}</span>
      </span>
      {filed && (
        <Button
          look="ghost"
          icon={BookOpen}
          onClick={() => openDialog(<FileDialog entry={entry} filedSourceId={filed.id} />)}
        >
          Read
        </Button>
      )}
      <Menu label={`Actions in ${theme.name}`}>
        <MenuItem
          icon={FolderInput}
          disabled={filing.themes.length === 1}
          onSelect={() => openDialog(<MoveSourceDialog entry={entry} />)}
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
    </li>
  );
}

/** What each theme has of a source, in one session or in all: its imported text, its summary and its captures. */
export function SourceThemes({ source, sessionId }: { source: Source; sessionId?: string }): JSX.Element | null {
  const entries = useQuery(() => themesOfSource(source, sessionId), [source, sessionId]);
  if (!entries?.length) return null;
  return (
    <section class="field" aria-label="Filed under">
      <h3>Filed under</h3>
      <ul class="plain-list">
        {entries.map((entry) => (
          <ThemeRow key={entry.theme.id} entry={entry} />
        ))}
      </ul>
    </section>
  );
}
