// Tidy and Arrange by claim. Both gather each claim's cards round it, put the rest in grids, and wrap it all to the
// screen. They differ in whether a card may leave its section to join a claim.

import type { BoardNode } from '@/lib/model/board';
import type { Change } from '@/lib/model/change';
import { groupBy } from '@/lib/model/group-by';
import { blockOf, type CardBlock, gridOf, inColumns, lineUp, wrapBlocks } from './blocks';
import { type Cluster, gatherClusters, idsIn, layCluster } from './clusters';
import { type BoardEdit, drop } from './document';
import { columnsFor } from './free-space';
import { AISLE, GAP, PITCH, SCREEN_SHAPE, SECTION_GAP, SECTION_HEADER } from './geometry';
import { changeNode } from './node-edits';
import { HEADING_ROLE, type Outline, type OutlineClaim, outlineOf } from './outline';
import { type Card, themeIdOf } from './plan';
import { isPhase } from './prisma';
import { type BoardScene, type Placed, sectionsInReadingOrder, sectionsOfTheme, sectionWidth } from './scene';

/** The id of the section that a card is to lie in, if any. */
type SectionFinder = (card: Card) => string | undefined;

/** Wider than the aisle between a claim and its cards, so that two claims' cards do not mix. */
const CLAIM_GAP = AISLE + GAP;

/** Such as a PRISMA phase. Lying there says something about a card. */
const isTemplateSection = ({ node }: Card): boolean => !!node.role && node.role !== HEADING_ROLE;

/** A theme's first section takes in the cards of those that continue it. */
function presentSections(scene: BoardScene): SectionFinder {
  const firsts = new Map<string, string>();
  for (const { card } of sectionsInReadingOrder(scene)) {
    const themeId = themeIdOf(card.node);
    firsts.set(card.id, themeId && scene.placed.has(themeId) ? themeId : card.id);
  }
  return ({ node }) => firsts.get(node.sectionId ?? '');
}

/** Each claim with its sub-claims below it. Small ones share a column. */
function layClaims(clusters: Cluster[], shape: number): CardBlock[] {
  const ids = new Set(clusters.map(({ claim }) => claim.card.id));
  const children = groupBy(clusters, ({ claim: { parent } }) => (parent && ids.has(parent.id) ? parent.id : undefined));
  function familyOf(cluster: Cluster): CardBlock {
    const below = wrapBlocks(children.get(cluster.claim.card.id)?.map(familyOf) ?? [], AISLE, shape);
    return lineUp('y', [layCluster(cluster), below], AISLE, { centred: true });
  }
  const families = children.get(undefined)?.map(familyOf) ?? [];
  return inColumns(families, AISLE, Math.max(4 * PITCH.y, ...families.map(({ height }) => height)));
}

function layOut(
  scene: BoardScene,
  outline: Outline,
  clusters: Cluster[],
  sectionOf: SectionFinder,
  shape: number,
): Change[] {
  const changes: Change[] = [];
  function change(id: string, fields: Partial<BoardNode>): void {
    const { node } = (scene.placed.get(id) as Placed).card;
    const isNew = Object.entries(fields).some(([name, value]) => node[name as keyof BoardNode] !== value);
    if (isNew) changes.push(changeNode(node, fields));
  }
  const gathered = new Set(clusters.flatMap(idsIn));
  const cards = [...scene.placed.values()].map(({ card }) => card);
  const others = groupBy(
    cards.filter(({ id, node }) => node.kind !== 'section' && !gathered.has(id)),
    sectionOf,
  );
  const claims = groupBy(clusters, ({ claim }) => sectionOf(claim.card));
  function contentOf(section?: Card): CardBlock[] {
    const ids = others.get(section?.id)?.map(({ id }) => id) ?? [];
    const columns = section && isTemplateSection(section) && ids.length < 8 ? 1 : columnsFor(ids.length);
    return [...layClaims(claims.get(section?.id) ?? [], shape), gridOf(ids, columns)];
  }

  const sizes = new Map<string, Partial<BoardNode>>();
  function laySection(section: Card): CardBlock {
    const content = wrapBlocks(contentOf(section), CLAIM_GAP, shape);
    for (const [id, { x, y }] of content.places)
      change(id, { x: x + GAP, y: y + SECTION_HEADER, sectionId: section.id });
    const [width, least] = isTemplateSection(section) ? [sectionWidth(1), section.node.height] : [sectionWidth(2)];
    const size = { width: Math.max(width, content.width + 2 * GAP), height: least };
    const hasNewcomer = [...content.places.keys()].some((id) => scene.placed.get(id)?.section?.card !== section);
    sizes.set(section.id, { ...size, ...(hasNewcomer && !section.node.live && { collapsed: undefined }) });
    const height = Math.max(least ?? 0, SECTION_HEADER + Math.max(PITCH.y, content.height + GAP));
    // A theme's section has a row to grow into.
    return blockOf(section.id, { ...size, height: height + (section.node.live ? PITCH.y : 0) });
  }

  const headings = new Set(outline.parts.flatMap(({ heading }) => heading ?? []));
  const sections = sectionsInReadingOrder(scene).map(({ card }) => card);
  const isMerged = ({ id, node }: Card): boolean => themeIdOf(node) !== id && scene.placed.has(themeIdOf(node) ?? '');
  const phases = sections.filter(isTemplateSection).sort((a, b) => a.node.x - b.node.x);
  const rest = sections.filter((card) => !headings.has(card) && !isTemplateSection(card) && !isMerged(card));
  const blocks = [
    ...contentOf(),
    ...[...headings].map(laySection),
    lineUp('x', phases.map(laySection), GAP),
    ...rest.map(laySection),
  ];
  const hasLooseClusters = claims.get(undefined)?.some((cluster) => idsIn(cluster).length > 1);
  const { places } = wrapBlocks(blocks, hasLooseClusters ? CLAIM_GAP : SECTION_GAP, shape);
  for (const [id, point] of places) change(id, { ...point, sectionId: undefined, ...sizes.get(id) });
  return [...changes, ...sections.filter(isMerged).map(({ id }) => drop('boardNodes', id))];
}

/** Nothing leaves its section. */
export function tidy(scene: BoardScene, shape = SCREEN_SHAPE): BoardEdit {
  const [outline, sectionOf] = [outlineOf(scene.plan), presentSections(scene)];
  const claims = [...outline.claims.values()].filter(({ card }) => scene.placed.has(card.id));
  const clusters = gatherClusters(scene, claims, (card, claim) => sectionOf(card) === sectionOf(claim.card));
  return { label: 'Tidy the board', changes: layOut(scene, outline, [...clusters.values()], sectionOf, shape) };
}

/** The outline stays as it is, and so does each PRISMA count. A capture that bears on no claim lies with its theme. */
export function arrangeByClaim(scene: BoardScene, shape = SCREEN_SHAPE): BoardEdit {
  const [outline, presentOf] = [outlineOf(scene.plan), presentSections(scene)];
  const { cards, document } = scene.plan;
  const isIn = (id: string | undefined, test: (section: Card) => boolean): boolean => {
    const section = cards.get(id ?? '');
    return !!section && test(section);
  };
  const isPinned = (card: Card): boolean => isIn(presentOf(card), isTemplateSection);

  const claims = [...outline.claims.values()].filter(({ card }) => scene.placed.has(card.id));
  const claimSections = new Map<string, string | undefined>();
  for (const { card, heading, parent } of claims) {
    const above = parent ? claimSections.get(parent.id) : heading?.id;
    claimSections.set(card.id, isPinned(card) ? presentOf(card) : isIn(above, isPhase) ? undefined : above);
  }
  function canJoin(card: Card, claim: OutlineClaim): boolean {
    const sectionId = claimSections.get(claim.card.id);
    return presentOf(card) === sectionId || !(isPinned(card) || isIn(sectionId, isPhase));
  }
  const themeSections = new Map(
    [...document.themes.values()].map((theme) => [theme.id, sectionsOfTheme(scene, theme)[0]?.card.id]),
  );
  const sectionOf: SectionFinder = (card) =>
    card.claim ? claimSections.get(card.id) : (presentOf(card) ?? themeSections.get(card.capture?.themeId ?? ''));
  const clusters = [...gatherClusters(scene, claims, canJoin).values()];
  return { label: 'Arrange by claim', changes: layOut(scene, outline, clusters, sectionOf, shape) };
}
