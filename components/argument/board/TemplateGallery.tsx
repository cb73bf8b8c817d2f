import { Download, FolderOpen, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { NameDialog } from '@/components/library/NameDialog';
import { Button, IconButton } from '@/components/ui/Button';
import { closeDialog, Dialog, openDialog } from '@/components/ui/Dialog';
import { download } from '@/components/ui/download';
import { BUILT_IN_TEMPLATES } from '@/lib/argument/board/built-in-templates';
import { applyChanges, emptyDocument } from '@/lib/argument/board/document';
import { boundsOf } from '@/lib/argument/board/geometry';
import { cardColour, planOf } from '@/lib/argument/board/plan';
import { routeOf } from '@/lib/argument/board/routes';
import { sceneOf } from '@/lib/argument/board/scene';
import { applyTemplate, type Template, templateOf } from '@/lib/argument/board/template';
import { forgetTemplate, ownTemplates, rememberTemplate } from '@/lib/argument/page/own-templates';
import { counted } from '@/lib/text/excerpt';
import { addTemplate } from './actions';
import type { BoardState } from './board-state';
import { pickAndOpen } from './files';
import { tinted } from './looks';

interface Props {
  board: BoardState;
  template: Template;
}

/** The template on an empty board, in small. */
function Sketch({ board, template }: Props): JSX.Element {
  const empty = emptyDocument(board.plan.peek().document.session);
  const scene = sceneOf(planOf(applyChanges(empty, applyTemplate(sceneOf(planOf(empty)), template).changes)));
  const { placed, stretches } = scene;
  const { x, y, width, height } = boundsOf([...placed.values()].map(({ box }) => box));
  return (
    <svg viewBox={`${x - 20} ${y - 20} ${width + 40} ${height + 40}`} aria-hidden="true">
      {stretches.map((stretch) => (
        <path key={stretch.id} d={routeOf(scene, stretch).path} />
      ))}
      {[...placed.values()].map(({ card, box }) => (
        <rect key={card.id} {...box} rx={24} style={tinted(cardColour(card))} />
      ))}
    </svg>
  );
}

export function TemplateTile({ board, template }: Props): JSX.Element {
  function pick(): void {
    closeDialog();
    addTemplate(board, template);
  }
  return (
    <button type="button" class="board-template" onClick={pick}>
      <Sketch {...{ board, template }} />
      <strong dir="auto">{template.name}</strong>
      <span class="quiet small">{template.description || counted(template.nodes.length, 'card')}</span>
    </button>
  );
}

function askToSave(board: BoardState): void {
  async function save(name: string): Promise<void> {
    const template = templateOf(board.scene.peek(), name, board.selectedIds.peek());
    download(
      `${name} template`,
      'json',
      new Blob([`${JSON.stringify(template, null, 2)}\n`], { type: 'application/json' }),
    );
    rememberTemplate(template);
  }
  openDialog(<NameDialog title="Name the template" submitLabel="Save" onName={save} />);
}

export function TemplateGallery({ board }: { board: BoardState }): JSX.Element {
  return (
    <Dialog title="Templates" wide>
      <ul class="plain-list board-templates">
        {[...BUILT_IN_TEMPLATES, ...ownTemplates.value].map((template, index) => (
          <li key={`${index}/${template.name}`}>
            <TemplateTile {...{ board, template }} />
            {index >= BUILT_IN_TEMPLATES.length && (
              <IconButton icon={X} label={`Forget ${template.name}`} onClick={() => forgetTemplate(template)} />
            )}
          </li>
        ))}
      </ul>
      <div class="row wrap">
        <Button icon={Download} onClick={() => askToSave(board)}>
          Save {board.selected.value.length > 0 ? 'the selection' : 'this board'} as a template…
        </Button>
        <Button icon={FolderOpen} onClick={() => pickAndOpen(board).finally(closeDialog)}>
          Load a template…
        </Button>
      </div>
    </Dialog>
  );
}
