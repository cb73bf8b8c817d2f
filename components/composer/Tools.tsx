import { Crop, Highlighter, Library, Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import type { CurrentCapture } from '@/lib/model/current-capture';
import { ThemeSelect } from '../current/ThemeSelect';
import { useFiling } from '../current/use-filing';
import { askForTheme } from '../filing/name-dialogs';
import { Button, IconButton } from '../ui/Button';
import { openWorkspace } from '../workspace/open-workspace';
import type { PageLink } from './page-link';

export function Tools({ page, held }: { page: PageLink; held: CurrentCapture[] }): JSX.Element {
  const { save } = useFiling();
  return (
    <footer class="row wrap composer-tools">
      <Button look="ghost" icon={Highlighter} onClick={page.highlight}>
        Highlight
      </Button>
      <Button look="ghost" icon={Crop} onClick={page.region}>
        Region
      </Button>
      <span class="row grow">
        <ThemeSelect label="Theme" />
        <IconButton icon={Plus} label="New theme" onClick={askForTheme} />
        <Button disabled={held.length === 0} onClick={() => save(held)}>
          Save capture
        </Button>
        <IconButton icon={Library} label="Open library" onClick={() => openWorkspace()} />
      </span>
    </footer>
  );
}
