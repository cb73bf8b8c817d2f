// Chooses what a question is answered from: the claims that it names with their evidence, what a search finds, and for a
// question about everything, or one whose words no text has, some of each source.

import type { Answer, Excerpt } from '@/lib/model/answer';
import type { Scope } from '@/lib/model/evidence';
import { embeddingModelOf } from '@/lib/model/model-account';
import { type RetrievalContext, retrieve, roomOf } from '@/lib/search/jobs/retrieve';
import { excerptsOf } from '@/lib/search/store/evidence';
import { inTurns } from '@/lib/text/in-turns';
import { excerptsOfClaims } from '../store/claim-excerpts';

const ASKS_FOR_SURVEY =
  /\b(summar|sum up|overview|synthes[iy][sz]e|recap|gist|(main|key) (point|idea|finding|argument|theme|takeaway)|zusammenfass|fasse?\b.*\bzusammen|résum|resum[ei]|what (is|are) (this|these|my) \w+ about|what have I (got|saved|found|captured))/i;

/** Quotes are short, so more of them fit than a search's best. Each costs so many characters for its label and marks. */
const MOST_PER_PLACE = 4;
const LABEL_LENGTH = 250;

function thatFit(excerpts: Excerpt[], { limit, maxLength }: ReturnType<typeof roomOf>): Excerpt[] {
  const distinct = excerpts.filter(
    ({ id, text }, at) => excerpts.findIndex((other) => other.id === id && other.text === text) === at,
  );
  let room = limit * (maxLength + LABEL_LENGTH);
  return distinct.filter(({ text }) => (room -= text.length + LABEL_LENGTH) >= 0).slice(0, limit * MOST_PER_PLACE);
}

/** `background` is the earlier questions and the attached text. */
export async function gather(
  context: RetrievalContext,
  scope: Scope,
  question: string,
  { background, hasAttachments }: { background: string[]; hasAttachments: boolean },
): Promise<Pick<Answer, 'excerpts' | 'retrieval' | 'notices'>> {
  const { service, finder } = context;
  const room = roomOf(service);
  const claims = await excerptsOfClaims(question, scope.sessionId, room.maxLength);
  const claimed = claims.lists.map(([claim]) => claim?.text).join('\n');
  const found = await retrieve(
    context,
    scope,
    [question, claimed, ...background].filter((text) => text.trim()),
  );
  const notices = [...claims.notices, ...found.notices];
  const filed = inTurns(claims.lists.map((list) => list.slice(0, room.limit * MOST_PER_PLACE)));
  if (filed[0]) return { ...found, notices, excerpts: thatFit([...filed, ...found.excerpts], room) };

  // A model knows other words for the same thing. With none, passages that share no word would only mislead.
  const isSurvey = ASKS_FOR_SURVEY.test(question);
  if (hasAttachments || !(isSurvey || (service && found.excerpts.length === 0))) return { ...found, notices };
  const model = service && embeddingModelOf(service.account);
  const { some, count } = await finder.sample({ scope, model, ...room, limit: room.limit * MOST_PER_PLACE });
  const excerpts = thatFit([...found.excerpts, ...(await excerptsOf(some))], room);
  const share = `${excerpts.length} of this ${scope.level}’s ${count.toLocaleString('en')} passages`;
  if (excerpts.length < count)
    notices.push(isSurvey ? `This rests on ${share}.` : `No passage has these words, so ${share} were sent.`);
  return { ...found, notices, excerpts };
}
