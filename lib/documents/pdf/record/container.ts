// Reads where a paper appeared from what it says of itself. Each statement may name a journal before its numbers, a
// conference or a book, and the name with the most weight over all of them wins. "Sleep Lett. 4 (2021) 12–19" in two
// running heads gives the volume, year and pages, and the masthead "Sleep Letters" then spells the name out.
import { bareLetters } from '@/lib/model/source';
import { isInCapitals, printedWords } from './cells';
import { asMeeting, MEETING, namesEditors } from './meeting';
import { LABELLED_VOLUME, labelledNumbers, type Numbers, numbersIn } from './numbers';
import type { Statement } from './statements';
import { inOrdinaryCase, JOINING, LABEL, MONTH, PERIODICAL } from './vocabulary';

export interface Container extends Numbers {
  type: 'article-journal' | 'paper-conference' | 'chapter';
  name: string;
}

/** `isFallback` marks a name from the copyright notice, which is not how the journal asks to be cited. */
type Reading = Container & { isFallback?: boolean };

/** What else the paper is known to print, so that it is not taken for a journal. */
export interface Known {
  title: string;
  families: string[];
}

const NO_JOURNAL = new RegExp(
  String.raw`^(${MONTH}|spring|summer|fall|autumn|winter|pp?\.?|no\.?|vol\.?|in|the)$|\b(received|accepted|revised|published|copyright|page|fig(ure)?\.?|table|chapter|section|volume|issue|article|is[bs]n|doi|tel|fax|box|suite|room|grant|contract|memo|(technical|research) report|working paper|department|press|publish\w+|inc|ltd|verlag|authors?|lncs)\b`,
  'i',
);
const WEIGHTS = { citation: 3, margin: 2, imprint: 1.5, line: 1 };

/** Far more than a paper's front has. Each is compared with every other. */
const MOST_READINGS = 100;

/** Journals whose pages never spell their names out. */
const FULL_NAMES: Record<string, string> = {
  pnas: 'Proceedings of the National Academy of Sciences',
  procrsoca: 'Proceedings of the Royal Society A',
  procrsocb: 'Proceedings of the Royal Society B',
  philtransrsoca: 'Philosophical Transactions of the Royal Society A',
  philtransrsocb: 'Philosophical Transactions of the Royal Society B',
};

/** Many running heads repeat the title. */
const isInTitle = (name: string, { title }: Known): boolean =>
  name.length > 17 && bareLetters(title).includes(bareLetters(name));

function isName(name: string, { families }: Known): boolean {
  const key = bareLetters(name);
  const words = printedWords(name)
    .map(bareLetters)
    .filter((word) => word.length > 1 && word !== 'and');
  const isAuthors = words.length > 0 && words.filter((word) => families.includes(word)).length * 2 >= words.length;
  return key.length > 2 && name.length < 150 && !NO_JOURNAL.test(name) && !isAuthors;
}

function afterTitle(text: string, title: string): string {
  const letters = text.split('').map(bareLetters);
  const places = letters.flatMap((some, index) => some.split('').map(() => index));
  const [all, key] = [letters.join(''), bareLetters(title)];
  // A sign in the title may be written otherwise in the citation.
  const ending = [key, key.slice(-16), key.slice(-7)].find((some) => some && all.includes(some));
  const end = ending ? places[all.indexOf(ending) + ending.length - 1] : undefined;
  return end !== undefined ? text.slice(end + 1).replace(/^[\s.,?!”"’)]+/, '') : text;
}

/** "Author and Writer. Sleep Letters" without its authors. */
function afterAuthors(text: string, { families }: Known): string {
  const words = text.split(' ');
  const isFamily = (word: string): boolean =>
    families.includes(bareLetters(word)) || printedWords(word).some((half) => families.includes(bareLetters(half)));
  const end = words.findIndex((word) => !isFamily(word) && !/^(and|&|(\p{Lu}[.-]{0,2}){1,3}[,.]?)$/u.test(word));
  const last = words.slice(0, Math.max(end, 0)).findLastIndex(isFamily);
  return words
    .slice(last + 1)
    .join(' ')
    .replace(last < 0 ? /^/ : /^[A-Z]{1,3}[,.] (?=\S+[^.] )/, '');
}

/** A statement from where its journal may be named: after the authors, the title, the publisher or a page number. */
function afterPreamble({ text, place }: Statement, known: Known): string {
  return afterAuthors(place === 'citation' ? afterTitle(text, known.title) : text, known)
    .replace(/^.{0,60}?\bet\.? al\b[\s.,:/|]*/, '')
    .replace(/^(.{0,80} )?\/ (?=\p{Lu})/u, '')
    .replace(/^.*(©|\bcopyright\b).{0,80}?\b(Inc|Ltd|GmbH|reserved)\b\.? /i, '')
    .replace(/^(\d{1,5}(?! ?(st|nd|rd|th))(?<!(19|20)\d\d)\b( of \d+)?[\s|]+|in:? |the (?=proc)|\()+/i, '');
}

/** The words of a name with which a text ends. Without a label before it, a name must fill its part of the line. */
function nameBefore(text: string, isLabelled: boolean): string {
  const part =
    text
      .replace(/[\s,;:|•·(–—-]+$/, '')
      .split(/\s?[|•·]\s?/)
      .findLast((each) => !/^(www\.|https?:)/.test(each)) ?? '';
  const words = part.replace(/^\d+ /, '').split(' ');
  const isWord = (word: string): boolean => /^\(?\p{Ll}{0,3}\p{Lu}[^@]*$/u.test(word) || JOINING.test(word);
  const start = words.findLastIndex((word) => !isWord(word)) + 1;
  const isInitials = /(^| )\p{Lu}\. \p{Lu}\p{Ll}+,/u.test(part);
  // Some journals write their names in small letters.
  const isShort = /^\p{L}[\p{L}.]*( [\p{L}.]+){0,5}$/u.test(part);
  const isSetOff = isShort && (isLabelled ? /^\p{Lu}/u.test(part) : /\|\s*$/.test(text) && words.length <= 3);
  if ((start === 0 && !isInitials) || isSetOff) return words.join(' ');
  if (!isLabelled) return '';
  const after = Math.max(start, words.slice(0, -1).findLastIndex((word) => /[,”"]$/.test(word)) + 1);
  return words
    .slice(after)
    .join(' ')
    .replace(/^(\p{Ll}+ )+/u, '');
}

/** The last full stop of "Sleep Letters." ends a sentence, and that of "Sleep Lett." an abbreviation. */
const trimmed = (name: string): string => (/\..+\.$/.test(name) ? name : name.replace(/\.$/, ''));

function asJournal(text: string, isLabelled: boolean): Container[] {
  return numbersIn(text, isLabelled).map(({ index, numbers }) => ({
    ...numbers,
    type: 'article-journal',
    name: trimmed(nameBefore(text.slice(0, index), isLabelled)),
  }));
}

/** A name with no numbers after it is believed where it calls itself a journal, or where the paper says that it is one. */
function asBareName(text: string, { text: whole, place }: Statement, declared: string[]): Reading[] {
  const published = /(?:Authors?|Author\(s\))\. (.{3,90}?) published by/.exec(whole)?.[1];
  const name = published ?? trimmed(text.split(/ ?[|•·] ?|,? (?=\(?\d|www\.|https?:|doi\b)/i, 1)[0] ?? '');
  const isNamed =
    declared.some((other) => bareLetters(other) === bareLetters(name)) ||
    (place === 'margin' &&
      ((PERIODICAL.test(name) && name.includes(' ')) || /^[^|]+\| (doi|https?:\/\/doi)/i.test(text))) ||
    (place === 'citation' && text === whole && text.length < 80);
  const { year } = labelledNumbers(text);
  return published || (isNamed && !LABEL.test(name) && nameBefore(name, false) === name)
    ? [{ type: 'article-journal', name, ...(published ? { isFallback: true } : { year }) }]
    : [];
}

/** Whether `short` is `full`, or stands for it word by word. */
function abbreviates(short: string, full: string): boolean {
  const [ours = [], theirs = []] = [short, full].map((name) =>
    printedWords(name.toLowerCase()).filter((word) => !JOINING.test(word)),
  );
  return (
    bareLetters(short) === bareLetters(full) ||
    (ours.length === theirs.length && ours.every((word, index) => theirs[index]?.startsWith(word)))
  );
}

/** `declared` are the journal's names in the file's properties, and `mastheads` the other texts that may spell it out. */
export function findContainer(
  statements: Statement[],
  known: Known,
  declared: string[],
  mastheads: string[],
): Container | undefined {
  const readings = statements
    .flatMap((statement): { container: Reading; statement: Statement; weight: number } | [] => {
      const text = afterPreamble(statement, known);
      const isValid = ({ name, volume }: Container): boolean =>
        isName(name, known) && (!!volume || !isInTitle(name, known));
      const journal = asJournal(text, statement.place === 'citation').find(isValid);
      if (statement.place === 'line')
        return journal?.year ? { container: journal, statement, weight: WEIGHTS.line } : [];
      const meeting = asMeeting(text, statement.place === 'citation').find(
        ({ name }) => (MEETING.test(name) || isName(name, known)) && !isInTitle(name, known),
      );
      const full = meeting && (MEETING.test(meeting.name) || namesEditors(text) || !journal) ? meeting : journal;
      const container = full ?? asBareName(text, statement, declared).find(isValid);
      return container ? { container, statement, weight: WEIGHTS[statement.place] * (full ? 1 : 0.4) } : [];
    })
    .slice(0, MOST_READINGS);
  const groups = readings.map(({ container: { name } }) => {
    const alike = readings.filter(
      ({ container }) => abbreviates(name, container.name) || abbreviates(container.name, name),
    );
    const places = Map.groupBy(alike, ({ statement }) => `${statement.place} ${statement.page}`);
    const weight = [...places.values()].reduce((sum, some) => sum + Math.max(...some.map((each) => each.weight)), 0);
    // "Proceedings of the Fourth Conference on Sleep" says more than the "SLEEP ’21" of each running head.
    const isSpeltOut = MEETING.test(name) && alike.some(({ statement }) => statement.place === 'citation');
    return {
      alike: alike.sort((a, b) => b.weight - a.weight).map(({ container }) => container),
      weight: weight + (isSpeltOut ? 6 : 0),
    };
  });
  const alike = groups.sort((a, b) => b.weight - a.weight)[0]?.alike;
  const [first] = alike ?? [];
  if (!alike || !first) return undefined;

  const isWhole = !/[ .]/.test(first.name);
  const spellings = [
    ...declared,
    first.name,
    ...alike.filter(({ isFallback }) => !isFallback).map(({ name }) => name),
    ...mastheads,
  ].filter((name) => abbreviates(first.name, name) && !(isWhole && name.length > first.name.length));
  const merit = (name: string): number =>
    bareLetters(name).length * 2 + Number(/\p{Lu}/u.test(name) && !isInCapitals(name));
  const name =
    FULL_NAMES[bareLetters(first.name)] ?? spellings.reduce((best, next) => (merit(next) > merit(best) ? next : best));
  // Some journals set their numbers at the other end of the foot.
  const apart = statements
    .filter(({ place, text }) => place === 'margin' && (LABELLED_VOLUME.test(text) || /^number \d+$/i.test(text)))
    .map(({ text }) => labelledNumbers(text));
  const pick = (field: keyof Numbers): string | undefined =>
    [...alike, ...apart].map((each) => each[field]).find(Boolean);
  return {
    type: first.type,
    name: isInCapitals(name) && /\p{L}{2} \p{L}{2}/u.test(name) ? inOrdinaryCase(name) : name,
    // A conference goes by several names, and one may have the year that another lacks.
    year:
      pick('year') ?? readings.find(({ container }) => container.type === first.type && container.year)?.container.year,
    volume: pick('volume'),
    issue: pick('issue'),
    page: pick('page')?.replace(/ ?[-–−] ?/, '-'),
  };
}
