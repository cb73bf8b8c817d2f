// A proposal holds only a place in a whole text. Its words are read from there each time, so they are the source's own,
// and go when the text is erased.

import { ensureBearing } from '@/lib/argument/store/claims';
import { setWeight } from '@/lib/capture/store/captures';
import { saveFoundWords } from '@/lib/capture/store/save-found';
import type { SavedQuote } from '@/lib/capture/store/save-quote';
import type { Anchor } from '@/lib/model/anchor';
import { type Claim, RELATION_OF_WEIGHT } from '@/lib/model/claim';
import { POSITION_ID } from '@/lib/model/filing';
import { groupBy } from '@/lib/model/group-by';
import { isSameQuote, MAX_WAITING_PROPOSALS, type Proposal, type Proposed } from '@/lib/model/proposal';
import { now, oldestFirst } from '@/lib/model/time';
import type { Weight } from '@/lib/model/weight';
import { type FoundWords, wordsAt } from '@/lib/search/found-words';
import { listStoredTexts, readStoredText } from '@/lib/search/store/stored-texts';
import type { Changes } from '@/lib/store/changes';
import type { Command } from '@/lib/store/commit';
import { database } from '@/lib/store/database';
import { requireActiveFiling } from '@/lib/store/queries/filing';
import { digest } from '@/lib/text/digest';
import { Refusal } from '@/lib/text/refusal';

export interface ReadProposal {
  proposal: Proposal;
  words: FoundWords;
  claim?: Claim;
}

/** Those whose text is still there. */
async function withWords(proposals: Proposal[]): Promise<ReadProposal[]> {
  const texts = new Map((await listStoredTexts()).map((text) => [text.name, text]));
  const read: ReadProposal[] = [];
  for (const [name, own] of groupBy(proposals, ({ textName }) => textName)) {
    const listed = texts.get(name);
    const whole = listed && (await readStoredText(listed));
    for (const proposal of own) {
      const claim = await database.claims.get(proposal.claimId ?? '');
      if (listed && whole && proposal.start < proposal.end && proposal.end <= whole.text.length)
        read.push({ proposal, words: wordsAt(listed, whole, proposal), claim });
    }
  }
  return read;
}

/** It waits in its claim's session, or else in the active one. The same one twice waits once. */
export async function addProposal(proposed: Proposed): Promise<{ session: string; waiting: number }> {
  const { textName, start, end, claimId } = proposed;
  const place = await (claimId ? database.claims.get(claimId) : database.position.get(POSITION_ID));
  const session = await database.sessions.get(place?.sessionId ?? '');
  if (!session || session.hiddenFromAssistants)
    throw new Refusal('There is no session for it to wait in. Give the claim_id of a claim from get_outline');
  const id = `proposal_${digest(session.id, textName, start, end, claimId ?? '')}`;
  const proposal = { ...proposed, id, sessionId: session.id, createdAt: now() };
  if ((await withWords([proposal])).length === 0)
    throw new Refusal('The browser no longer has that text. Search again, and propose what you find then');
  const waiting = await database.transaction('rw', database.proposals, database.sessions, async () => {
    const all = await database.proposals.toArray();
    const sessionIds = new Set(await database.sessions.toCollection().primaryKeys());
    const others = all.filter((other) => other.id !== id && sessionIds.has(other.sessionId)).length;
    if (others >= MAX_WAITING_PROPOSALS)
      throw new Refusal(`${others} proposals are waiting already. Ask the user to review them in the ARGUS panel`);
    await database.proposals.put(proposal);
    return others + 1;
  });
  return { session: session.name, waiting };
}

/** The oldest first. One whose text has been deleted lapses here. */
export async function readProposals(sessionId: string): Promise<ReadProposal[]> {
  const all = oldestFirst(await database.proposals.filter((each) => each.sessionId === sessionId).toArray());
  const read = new Map((await withWords(all)).map((each) => [each.proposal.id, each]));
  await database.proposals.bulkDelete(all.flatMap(({ id }) => (read.has(id) ? [] : id)));
  return all.flatMap(({ id }) => read.get(id) ?? []);
}

export const dropProposal = ({ id }: Proposal): Promise<void> => database.proposals.delete(id);

/** The weight decides the side, whatever was proposed. Only orange can mean a qualification. */
export const acceptsAsQualification = ({ relation }: Proposed, weight: Weight): boolean =>
  relation === 'qualifies' && weight === 'orange';

/** Words that the session has captured already get no second card. That one is filed under the claim, or takes the weight. */
async function fileKnownCapture(
  changes: Changes,
  { words, claim: meant }: ReadProposal,
  weight: Weight,
): Promise<SavedQuote | undefined> {
  const { session, claim: active } = await requireActiveFiling(changes.tables);
  const own = await changes.tables.captures
    .where('[sessionId+sourceId]')
    .equals([session.id, words.sourceId])
    .toArray();
  const capture = own.find((each) => isSameQuote(each, words.text));
  if (!capture) return undefined;
  const claim = meant ?? active;
  if (claim)
    await ensureBearing(changes, {
      captureId: capture.id,
      claimId: claim.id,
      relation: RELATION_OF_WEIGHT[weight],
      createdAt: now(),
    });
  else await setWeight([capture.id], weight).run(changes);
  const [theme, subtopic] = [
    await changes.require('themes', capture.themeId),
    await changes.require('subtopics', capture.subtopicId),
  ];
  return { outcome: claim ? 'attached' : 'reweighted', capture, claim, theme, subtopic };
}

export function acceptProposal(read: ReadProposal, weight: Weight, anchor?: Anchor): Command<SavedQuote> {
  const { proposal, words, claim } = read;
  const saving = saveFoundWords(words, { weight, anchor, claimId: claim?.id });
  return {
    ...saving,
    async run(changes) {
      const saved = (await fileKnownCapture(changes, read, weight)) ?? (await saving.run(changes));
      const [captureId, createdAt] = [saved.capture.id, now()];
      if (saved.claim && acceptsAsQualification(proposal, weight))
        await ensureBearing(changes, { captureId, claimId: saved.claim.id, relation: 'qualifies', createdAt });
      return saved;
    },
  };
}
