// What a question about a claim needs: the claim, and the captures that the user filed under it, from whichever theme.

import { type OutlineClaim, outlineOf } from '@/lib/argument/board/outline';
import { planOfSession } from '@/lib/argument/board/reconcile';
import type { Excerpt } from '@/lib/model/answer';
import { type Claim, type ClaimRelation, claimWords } from '@/lib/model/claim';
import { evidenceOf } from '@/lib/model/evidence';
import { POSITION_ID } from '@/lib/model/filing';
import { excerptsOf } from '@/lib/search/store/evidence';
import { database } from '@/lib/store/database';
import { readSessionContents } from '@/lib/store/queries/session-contents';
import { excerpt } from '@/lib/text/excerpt';
import { termsOf } from '@/lib/text/search/keyword-index';

const NUMBERED =
  /\b(?:claim|claims(?=\s*[\d.]+\s*(?:,|&|and|or)\s*\d)|thèse|tesis)\s*(?:no\.?|#)?\s*(\d+(?:\.\d+)*(?:\s*(?:,|&|and|or|und|et)\s*\d+(?:\.\d+)*)*)/gi;
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];
const ORDINAL = new RegExp(`\\b(${ORDINALS.join('|')}) claim`, 'gi');
const ACTIVE = /\b(this|my|the (active|current)) claim\b/i;
const ALL =
  /\b(my|our|which|all|each|the) (claims|argument|outline)\b|\bwhich (of my )?claim|\b(my|which|strongest)( \w+)? (objections?|counter-?arguments?|weak spots?)\b/i;
const AGAINST = /\b(against|counter|object|contradict|rebut|refut|undermin|weak|challeng|doubt|gegen|contre)/i;

/** A question that has so much of a claim's words is about it. */
const LEAST_SHARE = 0.75;

function isRepeatedIn(question: string, { text }: Claim): boolean {
  const [asked, terms] = [new Set(termsOf(question)), termsOf(text)];
  return terms.length > 1 && terms.filter((term) => asked.has(term)).length >= LEAST_SHARE * terms.length;
}

/** "The seasonal storage claim" is the one claim that has most of the words before "claim". */
function claimCalled(question: string, claims: Claim[]): Claim[] {
  const [, words = ''] =
    /\b(?:the|my) ((?:[\p{L}-]+ ){1,4})claim\b/iu.exec(question) ?? /\bclaim (?:about|on) (.*)/i.exec(question) ?? [];
  const called = new Set(termsOf(words));
  const shares = claims.map(({ text }) => new Set(termsOf(text).filter((term) => called.has(term))).size);
  const best = claims.filter((_, index) => shares[index] && shares[index] === Math.max(...shares));
  return best.length === 1 ? best : [];
}

function numbersIn(question: string): string[] {
  return [
    ...[...question.matchAll(NUMBERED)].flatMap(([, list = '']) => list.match(/\d+(\.\d+)*/g) ?? []),
    ...[...question.matchAll(ORDINAL)].map(([, word = '']) => String(ORDINALS.indexOf(word.toLowerCase()) + 1)),
  ];
}

/** The side that is asked for comes first, since the list may be cut. */
async function excerptsUnder(claim: OutlineClaim, sides: ClaimRelation[], maxLength: number): Promise<Excerpt[]> {
  const withSubClaims = (each: OutlineClaim): OutlineClaim[] => [each, ...each.subClaims.flatMap(withSubClaims)];
  const filed = sides.flatMap((side) =>
    withSubClaims(claim).flatMap(({ number, sides: points }) =>
      points[side].flatMap(({ card: { capture } }) =>
        capture?.text ? { capture, bearing: `${side} claim ${number}` } : [],
      ),
    ),
  );
  const evidence = await excerptsOf(filed.map(({ capture }) => evidenceOf(capture)));
  const label = `Your claim ${claim.number}`;
  return [
    { from: 'claims' as const, id: claim.card.id, label, text: claimWords(claim.card), modelWritten: false },
    ...evidence.map((each, index) => ({ ...each, bearing: filed[index]?.bearing })),
  ].map((each) => ({ ...each, text: excerpt(each.text, maxLength) }));
}

/**
 * For each claim that a question names by number or by its words, a list that starts with the claim. `isGuess` tells
 * that it only speaks of "this claim" or "the argument".
 */
export async function excerptsOfClaims(
  question: string,
  sessionId: string,
  maxLength: number,
): Promise<{ lists: Excerpt[][]; isGuess?: boolean; notices: string[] }> {
  const claims = await database.claims.where({ sessionId }).toArray();
  const numbers = numbersIn(question);
  const ids = new Set(claims.flatMap((claim) => (isRepeatedIn(question, claim) ? claim.id : [])));
  if (ids.size + numbers.length === 0) for (const { id } of claimCalled(question, claims)) ids.add(id);
  const isGuess = ids.size + numbers.length === 0;
  const activeId = isGuess && ACTIVE.test(question) && (await database.position.get(POSITION_ID))?.activeClaim?.id;
  if (activeId) ids.add(activeId);
  const wantsAll = ids.size + numbers.length === 0 && (ALL.test(question) || ACTIVE.test(question));
  if (!wantsAll && ids.size + numbers.length === 0) return { lists: [], notices: [] };

  const outline = outlineOf(planOfSession(await readSessionContents(sessionId)));
  const all = [...outline.claims.values()].filter(({ number }) => number);
  const named = all.filter(({ card, number = '', depth }) =>
    wantsAll ? depth === 0 : ids.has(card.id) || numbers.includes(number),
  );
  const sides: ClaimRelation[] = AGAINST.test(question)
    ? ['rebuts', 'qualifies', 'supports']
    : ['supports', 'rebuts', 'qualifies'];
  const lacking = numbers.filter((number) => !all.some((claim) => claim.number === number));
  return {
    lists: await Promise.all(named.map((claim) => excerptsUnder(claim, sides, maxLength))),
    isGuess,
    notices: lacking.map((number) => `This session’s outline has no claim ${number}.`),
  };
}
