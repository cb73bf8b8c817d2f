import { Copy, ExternalLink, Focus, LayoutTemplate, Spline, TextSearch, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { WithFormulas } from '@/components/cards/WithFormulas';
import { type Action, useOffer } from '@/components/ui/actions';
import { Button, IconButton } from '@/components/ui/Button';
import { BUILT_IN_TEMPLATES } from '@/lib/argument/board/built-in-templates';
import { changeNode, moveToSection } from '@/lib/argument/board/node-edits';
import { type Card, cardFoot, cardWords } from '@/lib/argument/board/plan';
import { type Placed, sectionsInReadingOrder } from '@/lib/argument/board/scene';
import { soleClaimOf } from '@/lib/argument/board/template';
import { isQuotation } from '@/lib/model/claim';
import { counted } from '@/lib/text/excerpt';
import { addTemplate, removeSelection, toggleFocus } from './actions';
import { type BoardState, useBoard } from './board-state';
import { askToConnect } from './ConnectDialog';
import { KindLabel } from './KindLabel';
import { LinkRow } from './LinkRow';
import { NodeFields } from './NodeFields';

const LINKS_SHOWN = 100;

function SectionChoice({ cards }: { cards: Card[] }): JSX.Element | null {
  const board = useBoard();
  const sections = sectionsInReadingOrder(board.scene.value);
  if (sections.length === 0 || cards.length === 0) return null;
  const sectionIds = new Set(cards.map(({ node }) => node.sectionId ?? ''));
  return (
    <label class="field">
      <span class="quiet small">Section</span>
      <select
        value={sectionIds.size === 1 ? [...sectionIds][0] : 'several'}
        onChange={({ currentTarget: { value } }) =>
          board.edit((scene) => moveToSection(scene, cards, scene.placed.get(value)))
        }
      >
        <option value="">None</option>
        {sections.map(({ card }) => (
          <option key={card.id} value={card.id}>
            {cardWords(card, 60)}
          </option>
        ))}
      </select>
    </label>
  );
}

function Origin({ card }: { card: Card }): JSX.Element | null {
  const { binding } = useBoard();
  const { capture, claim, stale, node } = card;
  if (node.kind === 'section' && node.live)
    return <p class="quiet">New captures of the theme “{card.text}” arrive here.</p>;
  if (claim?.origin)
    return <p class="quiet small">{`${isQuotation(claim) ? 'Quoted' : 'Reworded'} from ${cardFoot(card)}`}</p>;
  if (!capture) return null;
  return (
    <>
      {capture.kind === 'region' && binding.Picture && <binding.Picture capture={capture} />}
      <blockquote class="reading" dir="auto">
        <WithFormulas
          text={capture.kind === 'region' ? cardWords(card, 2000) : capture.text.slice(0, 20_000)}
          of={capture}
        />
      </blockquote>
      {capture.url && (
        <Button look="link" class="board-end" icon={ExternalLink} onClick={() => binding.openCapture(capture)}>
          {cardFoot(card)}
        </Button>
      )}
      {stale && <p class="quiet small">This capture was deleted. Restoring it from the trash revives its card.</p>}
    </>
  );
}

const TOULMIN = BUILT_IN_TEMPLATES.find((template) => soleClaimOf(template)?.role === 'toulmin');

function actionsOn(board: BoardState, { id, node, claim, capture, source, stale }: Card): Action[] {
  const { findEvidence, copyWithCitation } = board.binding;
  const actions: Action[] = [];
  if (capture && !stale && copyWithCitation)
    actions.push({ label: 'Copy with citation', icon: Copy, run: () => copyWithCitation(capture, source) });
  if (!claim) return actions;
  const label = board.focused.value?.card.id === id ? 'Show the rest again' : 'Show only this claim';
  actions.push({ label, icon: Focus, chord: 'f', run: () => toggleFocus(board) });
  if (claim.text && findEvidence)
    actions.push({ label: 'Find more evidence', icon: TextSearch, run: () => findEvidence(claim) });
  if (TOULMIN && node.role !== 'toulmin')
    actions.push({ label: 'Add Toulmin’s parts', icon: LayoutTemplate, run: () => addTemplate(board, TOULMIN) });
  return actions;
}

function NodeDetails({ placed }: { placed: Placed }): JSX.Element {
  const board = useBoard();
  const { card } = placed;
  const { id, node } = card;
  const links = board.plan.value.links.filter(({ fromId, toId }) => fromId === id || toId === id);
  const takeOut = (): Promise<void> =>
    board.edit(() => ({ label: 'Take the warrant out', changes: [changeNode(node, { between: undefined })] }));
  return (
    <>
      <Origin card={card} />
      <NodeFields placed={placed} />
      {actionsOn(board, card).map(({ label, icon, run }) => (
        <Button key={label} icon={icon} onClick={run}>
          {label}
        </Button>
      ))}
      {node.kind !== 'section' && <SectionChoice cards={[card]} />}
      {node.between && <Button onClick={takeOut}>Take it out of its connector</Button>}
      {links.length > 0 && (
        <ul class="plain-list" aria-label="Connectors">
          {links.slice(0, LINKS_SHOWN).map((link) => (
            <LinkRow key={link.id} link={link} ownId={id} />
          ))}
          {links.length > LINKS_SHOWN && (
            <li class="quiet small">And {links.length - LINKS_SHOWN} more, each at its other end.</li>
          )}
        </ul>
      )}
    </>
  );
}

/** What is selected, with a control for all that a drag can do to it. */
export function Inspector(): JSX.Element | null {
  const board = useBoard();
  const [cards, link] = [board.selected.value, board.selectedLink.value];
  const [first, second] = cards;
  const only = first && !second ? board.scene.value.placed.get(first.id) : undefined;
  const connect: Action = {
    label: 'Connect…',
    icon: Spline,
    chord: 'c',
    disabled: !first || first.node.kind === 'section' || cards.length > 2,
    run: () => first && askToConnect(board, first, second),
  };
  const remove: Action = {
    label: only?.card.claim ? 'Delete the claim' : 'Remove from the board',
    icon: Trash2,
    run: () => removeSelection(board),
  };
  useOffer(
    'Selected on the board',
    first || link ? [connect, ...(only ? actionsOn(board, only.card) : []), remove] : [],
  );
  if (!first && !link) return null;
  return (
    <section class="board-inspector stack" aria-label="Selection">
      <header class="row">
        <h2 class="grow">
          {only ? (
            <KindLabel card={only.card} number={board.outline.value.claims.get(only.card.id)?.number} />
          ) : first ? (
            counted(cards.length, 'card')
          ) : (
            'Connector'
          )}
        </h2>
        {!connect.disabled && (
          <Button look="ghost" icon={connect.icon} onClick={connect.run}>
            {connect.label}
          </Button>
        )}
        {first && <IconButton icon={remove.icon} label={remove.label} onClick={remove.run} />}
      </header>
      {only && <NodeDetails placed={only} />}
      {second && <SectionChoice cards={cards.filter(({ node }) => node.kind !== 'section')} />}
      {!first && link && (
        <ul class="plain-list">
          <LinkRow link={link} />
        </ul>
      )}
    </section>
  );
}
