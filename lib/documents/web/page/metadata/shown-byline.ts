// Reads the authors from the snippets around a heading. A snippet begins a byline where "By" or its like in another
// language comes before it, or where the page marks it as an author's. "3 May | Von", "Ann Author", "und",
// "Bo Writer, Korrespondent" gives Ann Author and Bo Writer: names are taken for as long as they look like names.

import type { CslName } from '@/lib/model/source';
import { isNobody, parseByline, withoutRoles } from '@/lib/sources/byline';
import { ORGANISATION, PARTICLE } from '@/lib/sources/names';
import { labelsOf, type Snippet } from './surroundings';

const WRITTEN =
  'written|posted|published|submitted|story|words|text|article|geschrieben|verfasst|veröffentlicht|erstellt|gepostet|eingestellt|publiziert|beitrag|artikel|kommentar|gastbeitrag|écrit|publié|rédigé|posté|escrito|publicado|scritto|geschreven|napisane';
const BY = 'by|von|par|por|di|door|av|af|przez';
const AUTHOR = 'authors?|autor(?:in|en|a|e|es|ka)?|auteure?s?|verfasser(?:in)?';
const CUE = new RegExp(
  String.raw`(?:(?:^|[|·•/–—,\d] ?|- |\b(?:uhr|[ap]m) |(?:^| )(?:${WRITTEN}) )(?:${BY})(?: ?:| |$)|(?:^|[|·•/,] ?)(?:(?:${AUTHOR})(?: ?:|$)|(?:text|作者) ?[:：])) ?(.*)`,
  'i',
);
/** Whoever is named after one of these did not write the article. */
const OTHER_CREDIT =
  /(photo|foto|bild|image|illustrat|picture|review|edited|checked|translat|übersetz|tradu|sponsor|present|präsentiert|powered|design|quelle|source|©)[^\d|·•]{0,20}$/i;
const MARKED = /author(?!i[tsz])|autor(?!i[sz]|e?play)|auteur|byline|writer|verfasser/i;
const NOT_THE_NAME = /bio|desc|role|job|title|position|location|twitter|social|follow|avatar|date(?!-author)|time/i;
const PROFILE = /\/(authors?|autor(en|in|es)?|auteurs?)\/.|[?&]author=/;
const JOINER = /^(,|,? ?(and|und|et|y|e|i|en|&|\/))$/;
const END =
  / ?[|·•(]| [-–—] |(?:^| )(?:on|am|in|at|le|el|vom|um|für|for|updated|published|posted|aktualisiert|veröffentlicht)(?: |:|$)|\b\d/i;
const LABEL =
  /^(about|über|more|mehr|all|alle|view|read|follow|folgen|share|teilen|contact|kontakt|e-?mail|twitter|facebook|home|our|the author|von|by|updated?|published|posted|date|datum|comments?|kommentare?)\b|:$/i;

const CAPITALISED = /^(d['’]|[ae]l-)?\p{Lu}[\p{L}\p{M}'’.-]*$/u;
/** A place is written before its date, so what follows a date in the same line is a name. */
const AFTER_DATE = /^[^|]{0,24}\b(?:19|20)\d\d(?:,? \d\d?:\d\d(?: Uhr)?)? ?(?:[|·•–—,-]|\/\/?) (\D+)$/;
const BEFORE_DATE = /^([^\d|]+) \| \d\d?\.\d\d?\.\d+$/;
/** Bloggers write under names such as "napper_7" or "the Dozer". */
const NICKNAME = /^\p{L}[\p{L}\p{N}_.-]{1,24}( \p{L}[\p{L}.-]{0,20})?$/u;

function isFullName(text: string): boolean {
  const words = text.split(' ').filter((word, index) => index === 0 || !PARTICLE.test(word));
  return (
    (words.length > 1 && words.length < 6 && words.every((word) => CAPITALISED.test(word))) ||
    /^[一-鿿]{2,4}$/.test(text)
  );
}

/** The names with which a text begins. A nickname counts only where something else says that it is a name. */
function namesIn(text: string, mayBeNickname: boolean): string[] {
  const parts = withoutRoles(text.replace(/^: ?/, '').split(END)[0] ?? '')
    .split(/ ?[,;/] ?(?:and )?| (?:and|und|et|y|&) /)
    .map((part) => part.replace(/^((Prof|Dr)\.? )+|(?<=\p{L}{3})\.$/gu, '').trim())
    .filter(Boolean);
  const end = parts.findIndex((part) => !isFullName(part));
  const names = end < 0 ? parts : parts.slice(0, end);
  const nicknames = mayBeNickname && parts.length === 1 ? parts.filter((part) => NICKNAME.test(part)) : [];
  return (names.length ? names : nicknames).filter((name) => !LABEL.test(name) && !isNobody(name));
}

const linksToAuthor = (element: Element): boolean =>
  !!element.closest('[rel~=author], [itemprop~=author], .author .fn, .vcard .fn, .p-author') ||
  PROFILE.test(element.closest('a')?.getAttribute('href') ?? '');

function isMarked(element: Element | null, steps = 3): boolean {
  if (!element || steps === 0 || element.matches('body, article, main, time, button')) return false;
  const names = labelsOf(element);
  if (NOT_THE_NAME.test(names) && !/name/i.test(names)) return false;
  return MARKED.test(names) || element.localName === 'address' || isMarked(element.parentElement, steps - 1);
}

/** The names from this snippet on, where each next one is joined to the last or set just as it is. */
function withCoauthors(names: string[], snippets: Snippet[], index: number): string[] {
  const [last, next, afterNext] = snippets.slice(index, index + 3);
  if (!last || !next) return names;
  const isJoined = JOINER.test(next.text);
  const isAlike = linksToAuthor(next.element) && next.element.className === last.element.className;
  const joinedText = /^(?:,|and|und|et|&) (.+)/.exec(next.text)?.[1];
  const text = isJoined ? afterNext?.text : (joinedText ?? (isAlike ? next.text : ''));
  const more = namesIn(text ?? '', false);
  return more.length ? withCoauthors([...names, ...more], snippets, index + (isJoined ? 2 : 1)) : names;
}

export function shownAuthors(snippets: Snippet[]): CslName[] {
  let isAnnounced = false;
  for (const [index, { text, element }] of snippets.entries()) {
    const cue = CUE.exec(text);
    const before = cue?.index ? text.slice(0, cue.index + 1) : (snippets[index - 1]?.text ?? '');
    const isOtherCredit =
      OTHER_CREDIT.test(before) && (!!cue?.index || before.length < 30) && !/^[BVP]/.test(cue?.[0] ?? '');
    const isLinked = linksToAuthor(element);
    const isSubheading = !!element.closest('h2, h3') && !cue?.index;
    let names: string[] = [];
    if (cue) names = namesIn(cue[1] ?? '', !isSubheading && /^\S+( [\d|·•–-]| (am|on) \d|$)/.test(cue[1] ?? ''));
    else if (isAnnounced || isLinked) names = namesIn(text, true);
    else if (isMarked(element)) names = namesIn(text, /author[-_]*name|(^|\s)author(\s|$)/i.test(labelsOf(element)));
    else if (!element.closest('a'))
      names = namesIn((AFTER_DATE.exec(text) ?? BEFORE_DATE.exec(text))?.[1] ?? '', false).filter(
        (name) => !ORGANISATION.test(name),
      );
    if (names.length && !isOtherCredit) return [...new Set(withCoauthors(names, snippets, index))].flatMap(parseByline);
    isAnnounced = (cue?.[1] === '' && !isOtherCredit) || (isAnnounced && text === ':');
  }
  return [];
}
