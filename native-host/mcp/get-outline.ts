import { adviceByCard, checkPlan } from '@/lib/argument/board/checks';
import { KINDS } from '@/lib/argument/board/kinds';
import {
  type Outline,
  type OutlineClaim,
  type OutlinePoint,
  outlineOf,
  POINT_ROLES,
} from '@/lib/argument/board/outline';
import { type Card, isModelCard } from '@/lib/argument/board/plan';
import { planOfSession } from '@/lib/argument/board/reconcile';
import { claimWords } from '@/lib/model/claim';
import type { Session } from '@/lib/model/filing';
import { excerpt } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import { keysOf } from '@/lib/text/search/words';
import { type CursorPlace, captureJsonFor, citedJson, cursorAt, firstThatFit } from './results';
import type { SharedLibrary } from './shared-library';

/** Characters in one result, and in any one text of it. */
const PAGE_LENGTH = 24_000;
const TEXT_LENGTH = 3000;

/** What the user typed on a card beside its words, such as a comment or the answer to an objection. */
function remarksOn({ node }: Card): Record<string, string> {
  const names = ['comment', 'answer', ...Object.keys(KINDS[node.kind].fields)].filter(
    (name) => !['text', 'url'].includes(name),
  );
  return Object.fromEntries(
    names.flatMap((name) => (node.fields[name]?.trim() ? [[name, excerpt(node.fields[name], TEXT_LENGTH)]] : [])),
  );
}

function cardJson(library: SharedLibrary, card: Card): object {
  const text = excerpt(card.text, TEXT_LENGTH);
  const words = card.capture
    ? { ...captureJsonFor(card.capture, text), ...citedJson(library, card.source) }
    : { kind: isModelCard(card) ? 'model_written' : 'note', text };
  return { ...words, ...remarksOn(card) };
}

/** By its id, its number or its words. */
export function claimNamed({ claims }: Outline, name: string): OutlineClaim {
  const keyOf = (words: string): string => keysOf(words).join(' ');
  const number = name.replace(/^claim\s+|\.$/gi, '');
  const claim = [...claims.values()].find(
    (each) => each.number && (name === each.card.id || number === each.number || keyOf(name) === keyOf(each.card.text)),
  );
  if (!claim) throw new Refusal(`The outline has no claim "${name}". Call get_outline without one to see them all`);
  return claim;
}

export const outlineOfShared = (library: SharedLibrary, session: Session): Outline =>
  outlineOf(planOfSession(library.contents(session)));

/** The Outline view's own reading of a session. `offsets` count claims, and the points of a claim that was begun. */
export function getOutline(
  library: SharedLibrary,
  session: Session,
  { claim: wanted, offsets }: { claim?: string; offsets: CursorPlace },
): object {
  const outline = outlineOfShared(library, session);
  const advice = adviceByCard(checkPlan(outline.plan));
  const weakSpots = ({ id }: Card): string[] | undefined => advice.get(id)?.map(({ ofOne }) => ofOne);
  const pointJson = ({ card, role, below }: OutlinePoint, depth: number): object[] => [
    {
      role: POINT_ROLES[role].toLowerCase(),
      depth: depth || undefined,
      ...(card.claim
        ? { see_claim: outline.claims.get(card.id)?.number }
        : { ...cardJson(library, card), weak_spots: weakSpots(card) }),
    },
    ...below.flatMap((point) => pointJson(point, depth + 1)),
  ];
  const looseJson = (card: Card): object => ({ role: card.node.kind, ...cardJson(library, card) });
  const claimJson = ({ card, number, heading }: OutlineClaim): object => ({
    claim_id: card.id,
    number,
    heading: heading && excerpt(heading.text, TEXT_LENGTH),
    heading_comment: heading && remarksOn(heading).comment,
    text: excerpt(claimWords(card), TEXT_LENGTH),
    model_written: card.claim?.origin?.modelWritten,
    made_from: card.source && citedJson(library, card.source),
    ...remarksOn(card),
    weak_spots: weakSpots(card) ?? [],
  });

  const numbered = [...outline.claims.values()].filter(({ number }) => number);
  const top = wanted ? claimNamed(outline, wanted) : undefined;
  const chosen = numbered.filter(({ number }) => !top || `${number}.`.startsWith(`${top.number}.`));
  const groups = [
    ...chosen.map((claim) => {
      const { warrants, sides } = claim;
      const points = [...warrants, ...sides.supports, ...sides.qualifies, ...sides.rebuts];
      return { claim, points: () => points.flatMap((point) => pointJson(point, 0)) };
    }),
    // What stands under no claim comes last, and is paged as a claim's points are.
    {
      claim: undefined,
      points: () => (top ? [] : [...outline.methods, ...outline.questions, ...outline.gaps].map(looseJson)),
    },
  ];
  const page = { claims: [] as object[], under_no_claim: [] as object[] };
  let [room, next]: [number, CursorPlace | undefined] = [PAGE_LENGTH, undefined];
  for (const [index, { claim, points }] of groups.entries()) {
    if (index < offsets[0] || next) continue;
    const [start, all] = [index === offsets[0] ? offsets[1] : 0, points()];
    if (room <= 0 && (claim || all[0])) next = [index, start];
    if (next) break;
    const json = { ...(claim && claimJson(claim)), points: firstThatFit(all.slice(start), room) };
    if (claim) page.claims.push(json);
    else page.under_no_claim = json.points;
    room -= JSON.stringify(json).length;
    if (start + json.points.length < all.length) next = [index, start + json.points.length];
  }
  return {
    session: { id: session.id, name: session.name },
    ...page,
    unfiled_captures: outline.unfiled.filter(({ capture }) => capture).length,
    next_cursor: next && cursorAt(next),
  };
}
