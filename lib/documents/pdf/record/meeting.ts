// Reads the name of a conference or an edited book with which a statement begins. "Proceedings of the 4th Conference on
// Sleep, Oslo, 2021" is named up to its comma, and "NAP ’21, May 3, Oslo" by its acronym, which also gives the year.
import { printedWords } from './cells';
import { labelledNumbers, type Numbers } from './numbers';
import { JOINING, MONTH, YEAR } from './vocabulary';

export interface Meeting extends Numbers {
  type: 'paper-conference' | 'chapter';
  name: string;
}

export const MEETING = /\b(conference|symposium|workshop|congress|colloquium|meeting)\b|\b(conf|symp)\./i;
const SHORT_MEETING = new RegExp(
  String.raw`^(?<name>(?:[A-Z][A-Za-z&/+-]*[A-Z][A-Za-z]*!? ?){1,3}(?:['’‘] ?(?<short>\d\d)|(?<year>${YEAR}))|[A-Z][a-z]+!? ?['’](?<shorter>\d\d))(?:(?<=['’‘] ?\d\d)[,.:]? |[,.:]? (?=.{0,40}(?:${YEAR}|${MONTH}))|\.?$)`,
);
const EDITED = /\([Ee]ds?\.\)[:,] (?<name>[^,]{4,150}),(?<rest>.*)/;

export const namesEditors = (text: string): boolean => EDITED.test(text);

const centuryOf = (digits?: string): string | undefined => digits && (Number(digits) > 50 ? '19' : '20') + digits;

export function asMeeting(text: string, isLabelled: boolean): Meeting[] {
  const { volume, page, year: dated } = labelledNumbers(text);
  const edited = EDITED.exec(text)?.groups;
  if (edited?.name) {
    const isMeeting = MEETING.test(edited.name) || /\d\d$/.test(edited.name) || /\bLN[A-Z]{2,3}\b/.test(text);
    return [
      {
        type: isMeeting ? 'paper-conference' : 'chapter',
        name: edited.name,
        ...labelledNumbers(edited.rest ?? ''),
        issue: undefined,
      },
    ];
  }
  const words = text.replace(/^(?:.*\| )?(?=[^|]*\b(?:Conference|Symposium|Workshop)\b)/, '').split(' ');
  const isWord = (word: string): boolean => /^[(‘’']?[\p{Lu}\d]/u.test(word) || JOINING.test(word);
  const end = words.findIndex(
    (word, index) => !isWord(word) || (index > 0 && /(,|\)[.,]?|\p{L}{5}\.)$/u.test(words[index - 1] as string)),
  );
  const name = words
    .slice(0, end < 0 ? undefined : end)
    .join(' ')
    .replace(
      new RegExp(String.raw` (\d\d? )?${MONTH}( .*|,)?$| (ISBN|978-|Copyright).*| \d{1,4}(?<!(19|20)\d\d)$|[.,]$`, 'i'),
      '',
    )
    .replace(
      /(?<=\S+ \S+ (?:Conference|Symposium|Workshop)) (?!on |of |for |in |Proceedings|Record|Series|[('’\d])\S.*/,
      '',
    );
  if (
    (MEETING.test(name) || (/^proc(eedings|\.) /i.test(name) && !volume)) &&
    printedWords(name).length >= 3 &&
    !/conference (series|paper)/i.test(name)
  )
    return [{ type: 'paper-conference', name, page, year: dated ?? centuryOf(/['’](\d\d)\b/.exec(name)?.[1]) }];
  const short = SHORT_MEETING.exec(text)?.groups;
  const isAlone = short?.name === text.replace(/\.$/, '');
  if (!short?.name || volume || (isAlone && !isLabelled && short.year) || /^(ACM|IEEE|ISSN|ISBN) ?\d/.test(text))
    return [];
  return [{ type: 'paper-conference', name: short.name, year: short.year ?? centuryOf(short.short ?? short.shorter) }];
}
