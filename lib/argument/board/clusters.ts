// A claim with its cards around it. What belongs to a card lies right below that card.
//
//   [ evidence ] [ evidence ]             [ objection ]
//   [ evidence ] [ warrant  ]  [ claim ]  [ answer    ]

import type { Point } from '../point';
import { blockOf, type CardBlock, gridOf, inColumns, lineUp } from './blocks';
import { AISLE, CARD, GAP, PITCH } from './geometry';
import type { OutlineClaim, OutlinePoint } from './outline';
import type { Card } from './plan';
import { type BoardScene, type Placed, stretchesOf, stretchesOfLink } from './scene';

/** Each list of ids is a card and what belongs to it. */
export interface Cluster {
  claim: OutlineClaim;
  left: string[][];
  right: string[][];
  below: string[][];
}

export const idsIn = ({ claim, left, right, below }: Cluster): string[] => [
  claim.card.id,
  ...[left, right, below].flat(2),
];

/**
 * By its claim's id. A card has one place: with the first claim that it bears on and that `canJoin`. Cards that the
 * outline passes over, such as a template's empty ones, go with whatever they are connected to.
 */
export function gatherClusters(
  { placed, plan }: BoardScene,
  claims: OutlineClaim[],
  canJoin: (card: Card, claim: OutlineClaim) => boolean,
): Map<string, Cluster> {
  const clusters = new Map<string, Cluster>(
    claims.map((claim) => [claim.card.id, { claim, left: [], right: [], below: [] }]),
  );
  const homes = new Map<string, { cluster: Cluster; ids?: string[] }>(
    [...clusters].map(([id, cluster]) => [id, { cluster }]),
  );
  const isFree = (card: Card, { claim }: Cluster): boolean =>
    placed.has(card.id) && !homes.has(card.id) && canJoin(card, claim);

  for (const cluster of clusters.values()) {
    function take({ card, below }: OutlinePoint, ids: string[]): string[] {
      if (isFree(card, cluster)) {
        homes.set(card.id, { cluster, ids });
        ids.push(card.id);
      }
      for (const point of below) take(point, ids);
      return ids;
    }
    const { sides, warrants } = cluster.claim;
    cluster.left = sides.supports.map((point) => take(point, []));
    cluster.right = [...sides.qualifies, ...sides.rebuts].map((point) => take(point, []));
    // One that lies in a connector goes with the connector's ends.
    cluster.below = warrants.filter(({ card }) => !card.node.between).map((point) => take(point, []));
  }

  const stretches = plan.links.flatMap((link) => stretchesOfLink(plan, link));
  for (let known = 0; known < homes.size; ) {
    known = homes.size;
    for (const { fromId, toId, link } of stretches) {
      const [card, home] = [placed.get(fromId)?.card, homes.get(toId)];
      if (!card || !home || card.claim || card.node.kind === 'section' || !isFree(card, home.cluster)) continue;
      if (card.node.live && link.table === 'connections') continue;
      const { cluster, ids = [] } = home;
      if (!home.ids) (link.type === 'supports' ? cluster.left : cluster.right).push(ids);
      ids.splice(ids.indexOf(toId) + Number(toId === link.toId), 0, fromId);
      homes.set(fromId, { cluster, ids });
    }
  }
  return clusters;
}

/** As many cards as a laptop's screen shows one above the other, while they can be read. */
const ROWS = 5;

/** Beyond this, a claim's cards are too far from it to be worth a narrower layout. */
const MOST_ROWS = 14;

/** It takes more rows to stay within a `width`, as far as that helps. */
export function layCluster(cluster: Cluster, width = Infinity): CardBlock {
  let rows = Math.max(ROWS, Math.ceil(Math.sqrt([cluster.left, cluster.right].flat(2).length * 1.5)));
  let block = layInRows(cluster, rows);
  while (block.width > width && rows < MOST_ROWS) {
    rows += 1;
    block = layInRows(cluster, rows);
  }
  return block;
}

function layInRows({ claim, left, right, below }: Cluster, rows: number): CardBlock {
  function columnsOf(side: string[][]): CardBlock[] {
    const count = side.flat().length;
    const evenRows = Math.ceil(count / Math.ceil(count / rows));
    const runs = side.flatMap((ids) => (ids.length > rows ? ids.map((id) => [id]) : ids.length > 0 ? [ids] : []));
    const blocks = runs.map((ids) => gridOf(ids, 1));
    const [even = [], full = []] = [evenRows, rows].map((limit) => inColumns(blocks, GAP, limit * PITCH.y));
    return even.length > full.length ? full : even;
  }
  const middle = lineUp('y', [blockOf(claim.card.id), lineUp('x', columnsOf(below), GAP)], AISLE / 2, {
    centred: true,
  });
  const sides = [lineUp('x', columnsOf(left).reverse(), GAP), middle, lineUp('x', columnsOf(right), GAP)];
  return lineUp('x', sides, AISLE, { centred: true });
}

/** The board with nothing on it but one claim, its cards and its sub-claims, gathered round where the claim lies. */
export function focusOn(scene: BoardScene, claim: OutlineClaim, width?: number): BoardScene {
  const { plan } = scene;
  const cluster = gatherClusters(scene, [claim], () => true).get(claim.card.id) as Cluster;
  const gathered = new Set(idsIn(cluster));
  const subClaims = claim.subClaims.flatMap(({ card }) => (gathered.has(card.id) ? [] : [[card.id]]));
  const { places } = layCluster({ ...cluster, below: [...cluster.below, ...subClaims] }, width);
  const [origin, { box: anchor }] = [places.get(claim.card.id) as Point, scene.placed.get(claim.card.id) as Placed];
  const placed = new Map<string, Placed>();
  for (const [id, { x, y }] of places) {
    const box = { ...CARD, x: anchor.x + x - origin.x, y: anchor.y + y - origin.y };
    placed.set(id, { card: plan.cards.get(id) as Card, box, room: box, members: [] });
  }
  return { plan, placed, stretches: stretchesOf(plan, placed) };
}
