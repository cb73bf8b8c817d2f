// Reads the year, volume, issue and pages in a journal's line, with labels or without. "2021;4(2):12–19" and
// "Vol. 4, No. 2, pp. 12–19, 2021" say the same.
import { MONTH, YEAR } from './vocabulary';

export interface Numbers {
  year?: string;
  volume?: string;
  issue?: string;
  page?: string;
}

const YEAR_OF = `(?<year>${YEAR})`;
const VOLUME = String.raw`(?<volume>[A-F]?\d{1,4})(?: ?\((?!${YEAR})(?<issue>[^()]{1,12})\))?`;
const PAGES = String.raw`(?:pp?\. ?)?(?<page>[A-Za-z]{0,4}\d+(?: ?[-–−] ?[A-Za-z]?\d+)?)(?![\d/]|\.\d| of )`;
/** How journals write their numbers, each beside an example. */
const NUMBERINGS = [
  // (2021) 4:12
  String.raw`\(${YEAR_OF}\)[,;.]? ?${VOLUME}(?: ?[:,] ?${PAGES})?`,
  // 4 (2021) 12–19, or 4(2) (2021)
  String.raw`${VOLUME},? \((?:${MONTH} )?${YEAR_OF}\)(?:[,:]? ${PAGES})?`,
  // 2021;4(2):12–19, or 2021, 4, 12
  String.raw`${YEAR_OF}(?: ${MONTH}(?: \d\d?)?)?(?:[,;:] ?| (?=\d+ ?[:(]))${VOLUME}(?![\d–-])(?:(?:, \d\d?(?=, \d))?(?: ?[:,] ?| (?=\d+[-–]\d))${PAGES})?`,
  // 4(2), 2021, 12–19
  `${VOLUME}, ${YEAR_OF}, ${PAGES}`,
  // 4:2, 12–19
  String.raw`${VOLUME}:(?<number>\d\d?(?:-\d\d?)?), (?!${YEAR}(?![-–]))${PAGES}`,
  // 4, 12–19 (2021), or 4(2): 12–19, 2021
  String.raw`${VOLUME}(?:, (?<number>\d\d?)(?=[,(] ?\d| \())? ?[:,] ?${PAGES}(?:[,.]? \(?(?:${MONTH} (?:\d\d?, )?)?${YEAR_OF})?`,
  // 4, 2 (March 2021)
  String.raw`${VOLUME}, (?<number>\d\d?)(?:, Article \d+)? \((?:${MONTH} )?${YEAR_OF}\)(?:, ${PAGES}(?! pages))?`,
].map((source) => new RegExp(String.raw`(?<=[\s,.|])${source}`, 'gi'));
export const LABELLED_VOLUME =
  /\b(?:vol(?:ume)?\.? ?|v\. ?(?=\d+, n))(?<volume>\d{1,4}|[IVXLC]{1,8}\b|[A-Z]{1,4}-\d+)/i;
const DATED = new RegExp(String.raw`(?:\d\d? )?(?:${MONTH}[\s/–-]*)*(?:\d\d?, )?\(?${YEAR}\)?`, 'i');

export function labelledNumbers(text: string): Numbers {
  const plain = text.replace(/\b10\.\d{4,9}\/\S+|https?:\S+/g, '');
  const volume = LABELLED_VOLUME.exec(plain)?.groups?.volume;
  const rest = plain.replace(/\b(pp?\.|pages) ?\d+( ?[-–] ?\d+)?|\b(article|no\.)( id)? \d+|\d+[-–]\d+/gi, '');
  return {
    volume,
    issue:
      /\b(?:no|nr|n|number|iss|issue)\b\.? ?(\d{1,4}(?:[-–/]\d+)?)/i.exec(plain)?.[1] ??
      /\bvol\S* ?\d+ ?\((\d\d?)\)/i.exec(plain)?.[1],
    page:
      /\b(?:pp?\.|pages) ?(\d+ ?[-–] ?\d+)/i.exec(plain)?.[1] ??
      /(?<![\w/.])(e\d{4,})\b|\barticle(?: id)? (\d+)/i.exec(plain)?.slice(1).find(Boolean) ??
      (volume && /[,:)\d] (\d+[-–]\d+)(?![\d/])/.exec(plain)?.[1]),
    year: new RegExp(YEAR).exec(rest.replace(LABELLED_VOLUME, ''))?.[0] ?? new RegExp(YEAR).exec(rest)?.[0],
  };
}

/** Each way to read a text's numbers, the likeliest first, with where they begin. In a citation, two bare ones suffice. */
export function numbersIn(text: string, isLabelled: boolean): { index: number; numbers: Numbers }[] {
  const numbered = NUMBERINGS.flatMap((pattern) => [...text.matchAll(pattern)])
    .filter(
      ({ groups = {} }) =>
        groups.year || /[-–−]|^e/.test(groups.page ?? '') || groups.issue || isLabelled || /10\.\d{4}/.test(text),
    )
    .sort((a, b) => a.index - b.index || b[0].length - a[0].length)
    .map(({ index, groups: { year, volume, issue, number, page } = {} }) => ({
      index,
      numbers: { year, volume, issue: issue ?? number, page },
    }));
  const labelled = LABELLED_VOLUME.exec(text);
  const before = text.slice(0, labelled?.index).replace(new RegExp(String.raw`${DATED.source}[\s,;|•·]*$`, 'i'), '');
  return [...(labelled ? [{ index: before.length, numbers: labelledNumbers(text) }] : []), ...numbered];
}
