import { Keyboard, Redo2, Trash2, Undo2 } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { type Action, ActionItems, useOffer } from '@/components/ui/actions';
import { Button, IconButton } from '@/components/ui/Button';
import { openDialog } from '@/components/ui/Dialog';
import { Menu, MenuItem } from '@/components/ui/Menu';
import { BUILT_IN_TEMPLATES } from '@/lib/argument/board/built-in-templates';
import { arrangeByClaim, tidy } from '@/lib/argument/board/layout';
import { setCollapsed } from '@/lib/argument/board/node-edits';
import { shownCards } from '@/lib/argument/board/plan';
import { sectionsOf } from '@/lib/argument/board/scene';
import { counted } from '@/lib/text/excerpt';
import { addTemplate, layOutBoard, removeCards } from './actions';
import { BoardExportMenu } from './BoardExportMenu';
import { RemovedDialog, ShortcutsDialog } from './board-dialogs';
import { useBoard } from './board-state';
import { pickAndOpen } from './files';
import { TemplateGallery } from './TemplateGallery';
import { BOARD_TOOLS, TEMPLATE_TOOLS } from './tools';

interface Props {
  heading: ComponentChildren;
  moreActions?: Action[];
}

export function BoardToolbar({ heading, moreActions = [] }: Props): JSX.Element {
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
  const showTemplates = (): void => openDialog(<TemplateGallery board={board} />);
  function toggleList(): void {
    board.unfocus();
    board.view.value = isList ? 'canvas' : 'list';
  }
  const removeStale: Action = {
    label: `Remove ${counted(staleIds.length, 'stale capture')}`,
    icon: Trash2,
    disabled: staleIds.length === 0,
    run: () => removeCards(board, staleIds),
  };
  const sectionActions: Action[] = [
    { ...BOARD_TOOLS.collapse, run: () => collapseAll(true) },
    { ...BOARD_TOOLS.expand, run: () => collapseAll(false) },
    { ...BOARD_TOOLS.removed, run: () => openDialog(<RemovedDialog board={board} />) },
  ];
  const files: Action[] = [{ ...BOARD_TOOLS.load, run: () => pickAndOpen(board) }, ...moreActions];
  const { list, templates } = BOARD_TOOLS;
  const layouts: Action[] = [
    { ...BOARD_TOOLS.arrange, run: () => layOutBoard(board, arrangeByClaim) },
    { ...BOARD_TOOLS.tidy, run: () => layOutBoard(board, tidy) },
  ];
  useOffer('Board', [
    ...layouts,
    { ...list, ...(isList && { label: 'Show as a canvas' }), run: toggleList },
    { ...templates, run: showTemplates },
    ...TEMPLATE_TOOLS.map((tool) => ({ ...tool, run: () => addTemplate(board, tool.template) })),
    removeStale,
    ...sectionActions,
    ...files,
  ]);
  return (
    <header class="board-toolbar row wrap">
      {heading}
      <Button look="ghost" icon={templates.icon} onClick={showTemplates}>
        Templates
      </Button>
      {BUILT_IN_TEMPLATES.filter(({ featured }) => featured).map((template) => (
        <Button
          key={template.name}
          class="board-featured"
          title={template.description}
          onClick={() => addTemplate(board, template)}
        >
          {template.name}
        </Button>
      ))}
      <span class="grow" />
      {staleIds.length > 0 && (
        <Button class="board-stale" onClick={removeStale.run}>
          {removeStale.label}
        </Button>
      )}
      <IconButton icon={Undo2} label="Undo" onClick={() => board.binding.undo()} />
      <IconButton icon={Redo2} label="Redo" onClick={() => board.binding.redo()} />
      {layouts.map(({ label, icon, run }) => (
        <Button key={label} look="ghost" icon={icon} onClick={run}>
          {label}
        </Button>
      ))}
      <Button look="ghost" icon={list.icon} aria-label={list.label} aria-pressed={isList} onClick={toggleList}>
        List
      </Button>
      <BoardExportMenu />
      <Menu label="Board menu">
        <ActionItems actions={sectionActions} />
        <hr />
        <ActionItems actions={files} />
        <MenuItem icon={Keyboard} onSelect={() => openDialog(<ShortcutsDialog />)}>
          Shortcuts
        </MenuItem>
      </Menu>
    </header>
  );
}
