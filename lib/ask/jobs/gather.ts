// Chooses what a question is answered from: the claims that it names with their evidence, what a search finds, and for a
// question about everything, or one whose words no text has, some of each source.

import type { Answer, Excerpt } from '@/lib/model/answer';
import type { Scope } from '@/lib/model/evidence';
import { groupBy } from '@/lib/model/group-by';
import { embeddingModelOf } from '@/lib/model/model-account';
import { type RetrievalContext, retrieve, roomOf } from '@/lib/search/jobs/retrieve';
import { excerptsOf } from '@/lib/search/store/evidence';
import { inTurns } from '@/lib/text/in-turns';
import { STOP_WORDS, termsOf } from '@/lib/text/search/keyword-index';
import { keysOf } from '@/lib/text/search/words';
import { scopeAskedFor } from '../store/asked-scope';
import { excerptsOfClaims } from '../store/claim-excerpts';

const ASKS_FOR_SURVEY =
  /\b(summar|sum up|overview|synthes[iy][sz]e|recap|gist|(main|key) (point|idea|finding|argument|theme|takeaway)|zusammenfass|fasse?\b.*\bzusammen|résum|resum[ei]|what (is|are) (this|these|my) \w+ about|what have I (got|saved|found|captured))/i;

const REFERS_BACK =
  /\b(that|it|its|they|them|their|those|these|he|she|his|her|this(?! (theme|session|library|claim)))\b|^\W*(and|but|so|also|(what|how) about)\b/i;

/** These cues are English, so a question with no small word of English may always be one. */
function isFollowUp(question: string): boolean {
  const [keys, terms] = [keysOf(question), termsOf(question)];
  return REFERS_BACK.test(question) || terms.length === 0 || !keys.some((key) => STOP_WORDS.has(key));
}

/** Quotes are short, so more of them fit than a search's best. Each costs so many characters for its label and marks. */
const MOST_PER_PLACE = 4;
const LABEL_LENGTH = 250;

function thatFit(excerpts: Excerpt[], { limit, maxLength }: ReturnType<typeof roomOf>): Excerpt[] {
  // A capture that was both found and filed keeps the first place, and says how it was filed.
  const distinct = [...groupBy(excerpts, ({ id, from, text }) => (from === 'texts' ? text : id)).values()].flatMap(
    (alike) => alike.find(({ bearing }) => bearing) ?? alike.slice(0, 1),
  );
  let room = limit * (maxLength + LABEL_LENGTH);
  return distinct.filter(({ text }) => (room -= text.length + LABEL_LENGTH) >= 0).slice(0, limit * MOST_PER_PLACE);
}

/** `earlier` is the questions before it, and `attached` the text that goes with it. */
export async function gather(
  context: RetrievalContext,
  chosen: Scope,
  question: string,
  { earlier, attached, hasAttachments }: { earlier: string; attached: string; hasAttachments: boolean },
): Promise<Pick<Answer, 'excerpts' | 'retrieval' | 'notices' | 'level'>> {
  const { service, finder } = context;
  const room = roomOf(service);
  const { scope, isOfTheme, notice = [] } = await scopeAskedFor(question, chosen);
  const isSurvey = (isOfTheme || ASKS_FOR_SURVEY.test(question)) && !hasAttachments;
  const claims = await excerptsOfClaims(question, scope.sessionId, room.maxLength);
  const claimed = claims.isGuess ? [] : claims.lists.map(([claim]) => claim?.text);
  const texts = [
    question,
    claimed.join('\n'),
    (isSurvey ? REFERS_BACK.test(question) : isFollowUp(question)) ? earlier : '',
    attached,
  ];
  const wide = { ...room, limit: room.limit * MOST_PER_PLACE };
  const { named, ...all } = await retrieve(
    context,
    scope,
    texts.filter((text) => text.trim()),
    isSurvey ? wide : room,
  );
  const found = { ...all, level: scope.level, excerpts: all.excerpts.slice(0, room.limit) };
  const notices = [notice, claims.notices, found.notices].flat();

  // "The argument" and "this claim" are a source's where one is named or attached.
  const lists = claims.isGuess && (named[0] || hasAttachments) ? [] : claims.lists;
  if (lists[0]) {
    const filed = inTurns(lists.map((list) => list.slice(1, wide.limit)));
    const heads = lists.flatMap((list) => list.slice(0, 1));
    return { ...found, notices, excerpts: thatFit([...heads, ...inTurns([filed, named]), ...found.excerpts], room) };
  }
  if (isSurvey && named[0]) return { ...found, notices, excerpts: thatFit(named, room) };

  // A model knows other words for the same thing. With none, passages that share no word would only mislead.
  if (hasAttachments || !(isSurvey || (service && found.excerpts.length === 0))) return { ...found, notices };
  const model = service && embeddingModelOf(service.account);
  const { some, count } = await finder.sample({ scope, model, ...wide });
  const excerpts = thatFit(inTurns([await excerptsOf(some), found.excerpts]), room);
  const share = `${excerpts.length} of this ${scope.level}’s ${count.toLocaleString('en')} passages`;
  if (excerpts.length < count)
    notices.push(isSurvey ? `This rests on ${share}.` : `No passage has these words, so ${share} were sent.`);
  return { ...found, notices, excerpts };
}
