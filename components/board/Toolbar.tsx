import {
  ArchiveRestore,
  ChevronsDownUp,
  ChevronsUpDown,
  FolderOpen,
  Keyboard,
  LayoutGrid,
  LayoutTemplate,
  List,
  Redo2,
  Undo2,
} from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { BUILT_IN_TEMPLATES } from '@/lib/board/built-in-templates';
import { setCollapsed } from '@/lib/board/node-edits';
import { shownCards } from '@/lib/board/plan';
import { sectionsOf } from '@/lib/board/scene';
import { counted } from '@/lib/model/count';
import { Button, IconButton } from '../ui/Button';
import { openDialog } from '../ui/Dialog';
import { Menu, MenuItem } from '../ui/Menu';
import { addTemplate, removeCards, tidyBoard } from './actions';
import { RemovedDialog, ShortcutsDialog } from './board-dialogs';
import { useBoard } from './board-state';
import { ExportMenu } from './ExportMenu';
import { pickAndOpen } from './files';
import { TemplateGallery } from './TemplateGallery';

export function Toolbar({
  heading,
  menuItems,
}: {
  heading?: ComponentChildren;
  menuItems?: ComponentChildren;
}): JSX.Element {
  const board = useBoard();
  const staleIds = shownCards(board.plan.value).flatMap(({ id, stale }) => (stale ? id : []));
  const isList = board.view.value === 'list';
  const collapseAll = (collapsed: boolean): Promise<void> =>
    board.edit((scene) =>
      setCollapsed(
        sectionsOf(scene).map(({ card }) => card),
        collapsed,
      ),
    );
  return (
    <header class="board-toolbar row wrap">
      {heading}
      <Button look="ghost" icon={LayoutTemplate} onClick={() => openDialog(<TemplateGallery board={board} />)}>
        Templates
      </Button>
      {BUILT_IN_TEMPLATES.filter(({ featured }) => featured).map((template) => (
        <Button key={template.name} title={template.description} onClick={() => addTemplate(board, template)}>
          {template.name}
        </Button>
      ))}
      <span class="grow" />
      {staleIds.length > 0 && (
        <Button class="board-stale" onClick={() => removeCards(board, staleIds)}>
          Remove {counted(staleIds.length, 'stale capture')}
        </Button>
      )}
      <IconButton icon={Undo2} label="Undo" onClick={() => board.binding.undo()} />
      <IconButton icon={Redo2} label="Redo" onClick={() => board.binding.redo()} />
      <Button look="ghost" icon={LayoutGrid} onClick={() => tidyBoard(board)}>
        Tidy
      </Button>
      <Button
        look="ghost"
        icon={List}
        aria-pressed={isList}
        onClick={() => (board.view.value = isList ? 'canvas' : 'list')}
      >
        List
      </Button>
      <ExportMenu />
      <Menu label="Board menu">
        <MenuItem icon={ChevronsDownUp} onSelect={() => collapseAll(true)}>
          Collapse all sections
        </MenuItem>
        <MenuItem icon={ChevronsUpDown} onSelect={() => collapseAll(false)}>
          Expand all sections
        </MenuItem>
        <MenuItem icon={ArchiveRestore} onSelect={() => openDialog(<RemovedDialog board={board} />)}>
          Removed nodes…
        </MenuItem>
        <hr />
        <MenuItem icon={FolderOpen} onSelect={() => pickAndOpen(board)}>
          Load a file…
        </MenuItem>
        {menuItems}
        <MenuItem icon={Keyboard} onSelect={() => openDialog(<ShortcutsDialog />)}>
          Shortcuts
        </MenuItem>
      </Menu>
    </header>
  );
}
