import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { openWorkspace } from '@/components/library/open-workspace';
import { perform } from '@/components/library/perform';
import { Button } from '@/components/ui/Button';
import { openDialog } from '@/components/ui/Dialog';
import { likelyType } from '@/lib/argument/board/link-edits';
import type { Outline, OutlineClaim } from '@/lib/argument/board/outline';
import type { Card } from '@/lib/argument/board/plan';
import { filePoint, unfilePoint } from '@/lib/argument/board/point-edits';
import {
  argumentScene,
  decideOpenClaims,
  groupIdOf,
  shownArgument,
  type Tie,
  tieId,
} from '@/lib/argument/graph/argument-scene';
import { claimsJson, graphJson } from '@/lib/argument/graph/graph-json';
import type { Point } from '@/lib/argument/point';
import { editBoard } from '@/lib/argument/store/board';
import { CLAIM_RELATIONS, type ClaimRelation } from '@/lib/model/claim';
import { isList } from '../canvas/tools';
import { askToAttach } from '../claims/claim-dialogs';
import { RelationMark } from '../claims/RelationMark';
import { useSessionOutline } from '../claims/use-session-outline';
import { PointerPopover } from '../connections/PointerPopover';
import { ArgumentList } from './ArgumentList';
import { CaptureGraph } from './CaptureGraph';
import type { GraphProps } from './ThemeGraph';
import { useOpenGroups } from './use-open-groups';

/** In a view narrower than this, the claims stand in one column, however long that gets. */
const NARROW = 600;
const ONE_COLUMN = 0.001;

const relationIn = (word: string | undefined): ClaimRelation | undefined =>
  CLAIM_RELATIONS.find((each) => each === word);

/** With `from`, it leaves that claim. */
function file(outline: Outline, card: Card, claim: OutlineClaim, relation: ClaimRelation, from?: Tie): Promise<void> {
  const edit = filePoint(outline, card, { claim, relation, index: Infinity }, from?.point);
  const before = from && outline.claims.get(from.to.id);
  const left = before && before !== claim ? `, and has left claim ${before.number}` : '';
  return perform(editBoard(edit, outline.plan.document), `It now ${relation} claim ${claim.number}${left}`);
}

function unfile(claim: OutlineClaim, { point }: Tie): Promise<void> {
  return perform(editBoard(unfilePoint(point)), `Taken from claim ${claim.number}`);
}

function editTie(outline: Outline, claim: OutlineClaim, tie: Tie, at: Point): void {
  const { point } = tie;
  openDialog(
    <PointerPopover at={at} label={`Relation to claim ${claim.number}`}>
      {(close) => (
        // biome-ignore lint/a11y: it only hears the clicks of its buttons
        <div class="tie-editor" onClick={close}>
          {CLAIM_RELATIONS.map((relation) => (
            <Button
              key={relation}
              look="ghost"
              aria-pressed={relation === point.role}
              onClick={() => relation === point.role || file(outline, point.card, claim, relation, tie)}
            >
              <RelationMark relation={relation} />
              {relation}
            </Button>
          ))}
          <hr />
          <Button look="ghost" onClick={() => unfile(claim, tie)}>
            Take from the claim
          </Button>
        </div>
      )}
    </PointerPopover>,
  );
}

function OutlinedGraph({
  outline,
  themes,
  connections,
  isFiltered,
  selection,
  size,
  aspect,
}: GraphProps & { outline: Outline }): JSX.Element {
  const isNarrow = (): boolean => size().width < NARROW;
  const listed = isFiltered ? themes : undefined;
  const argument = useMemo(
    () => shownArgument(outline, listed && new Set(listed.flatMap(({ captures }) => captures.map(({ id }) => id)))),
    [outline, listed],
  );
  const groups = useOpenGroups(argument, selection, (earlier) =>
    decideOpenClaims(argument, earlier, size().width * size().height),
  );
  const scene = useMemo(
    () => argumentScene(argument, connections, groups.isOpen, isNarrow()),
    [argument, connections, groups.isOpen],
  );
  if (isList.value) return <ArgumentList argument={argument} groups={groups} />;

  const { cards } = outline.plan;
  const nodeOf = (id: string): (typeof scene.nodes)[number] | undefined => scene.nodes.find((node) => node.id === id);

  function activate(id: string): void {
    const [card, node] = [cards.get(id), nodeOf(id)];
    if (node?.kind === 'item') void openWorkspace(`board/${id}`);
    else if (node?.offset && node.parent) groups.toggle(node.parent);
    else if (!card) groups.toggle(id);
  }

  /** What ties a card to the claim that it is drawn beside. */
  function homeOf(id: string): Tie | undefined {
    const node = nodeOf(id);
    return [...scene.ties.values()].find(({ point, to }) => point.card.id === id && groupIdOf(to.id) === node?.parent);
  }

  function takeFromClaim(id: string): void {
    const home = homeOf(id);
    const claim = home && outline.claims.get(home.to.id);
    if (home && claim && home.point.links.length > 0) void unfile(claim, home);
  }

  function fileUnder(id: string, claimId: string, { leavesItsClaim }: { leavesItsClaim: boolean }): void {
    const [card, claim] = [cards.get(id), outline.claims.get(claimId)];
    if (!card || !claim) return;
    const home = homeOf(id);
    if (home?.to.id === claimId) return;
    const from = leavesItsClaim ? home : undefined;
    const known = scene.ties.get(tieId(id, claimId)) ?? from;
    const relation = relationIn(known?.point.role) ?? relationIn(likelyType(card, claim.card)) ?? 'supports';
    void file(outline, card, claim, relation, from);
  }

  function editEdge(id: string, at: Point): void {
    const tie = scene.ties.get(id);
    const claim = tie && outline.claims.get(tie.to.id);
    if (tie && claim && relationIn(tie.point.role)) editTie(outline, claim, tie, at);
  }

  const isFolded = scene.nodes.some((node) => node.kind === 'claim' && node.isFolded);
  return (
    <CaptureGraph
      {...{ scene, connections, groups, isFiltered }}
      aspect={() => (isNarrow() ? ONE_COLUMN : aspect())}
      label="Graph of captures and claims"
      hint={
        isFolded
          ? 'Click a claim to read its evidence.'
          : 'Drag a capture onto a claim to file it there. Double-click one for its full text.'
      }
      data={(positions) => ({ ...graphJson(themes, connections, positions), claims: claimsJson(argument, positions) })}
      onActivate={activate}
      onEdge={editEdge}
      onFile={fileUnder}
      onUnfile={takeFromClaim}
      onAskToFile={(id) => askToAttach([cards.get(id)?.capture ?? []].flat())}
    />
  );
}

/** The claims, with their evidence around them. */
export function ArgumentGraph(props: GraphProps): JSX.Element | null {
  const outline = useSessionOutline(props.sessionId);
  return outline ? <OutlinedGraph {...props} outline={outline} /> : null;
}
