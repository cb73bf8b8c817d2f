// Reads a footnote that cites a work in words, as Chicago style does. It names a work if it begins with the first author
// and has the title, whole or shortened, and its pages come last. "Ann Oak, *On Naps and Recall* (Leeds: Elm, 2019), 3.",
// "Oak, *Naps*, 3." and "Oak, 3." all cite page 3 of one book.
import { mainTitle, type Source } from '@/lib/model/source';
import { yearOf } from '@/lib/sources/dates';
import { keysOf } from '@/lib/text/search/words';
import { pagesIn } from './cited-pages';
import type { WorkCited } from './find-citations';
import { BETWEEN_AUTHORS, type KnownWorks } from './known-works';

const NAME_WORD = String.raw`(?:\p{Lu}[\p{L}\p{M}.'’-]*|van|von|de[lnr]?|d[aiu]|l[ae]|te[nr]|of|for|(?:and|&) \p{L}[\p{L}\p{M}.'’-]*|et al\.?)`;
const AFTER_PREFIX = String.raw`(?:[AE]l|Abu?|B[ei]n|Mac|Mc) \p{Ll}+`;
/** Names, a comma, and whatever else. */
const NOTE = new RegExp(
  String.raw`^((?:${AFTER_PREFIX}|${NAME_WORD})(?: ${NAME_WORD}){0,9})(?:[,:] ?| (?=\(|\d))(.*)$`,
  'u',
);
const LAST_PAGES = /(?:^|[,:)”"] ?| (?=(?:pp?|S)\. ?))((?:(?:pp?|S)\. ?)?[\divxlc][\divxlcf–,\s-]{0,40})(?:n\d*)?\.?$/;
const ADDRESS = /[,.]? ?(?:accessed [^,]+, \d{4}, )?<?(?:https?:\/\/|doi: ?)\S+/gi;
/** What stands where a short title would. */
const NO_TITLE = /^(op|cit|loc|a|o|eds?|et|al|pp?|s|ff?|n|[ivxlc]+|\d+\w*)$/;
const SLIGHT = /^(a|an|the|of|and|in|on)$/;

function hasTitle({ csl }: Source, rest: string): boolean {
  const title = keysOf(csl.title ?? '');
  const main = keysOf(mainTitle(csl.title ?? '')).join(' ');
  const fields = rest.split(/[,()“”"]/).map((field) => keysOf(field).filter((key) => !SLIGHT.test(key)));
  const isShortened = (words: string[]): boolean =>
    words.some((key) => !NO_TITLE.test(key)) && words.every((key) => title.includes(key));
  return (!!main && ` ${keysOf(rest).join(' ')} `.includes(` ${main} `)) || fields.some(isShortened);
}

/** `part` has no markup. Nothing where it is no citation, or may be a short one of a work that the library lacks. */
export function workInNote(part: string, known: KnownWorks): WorkCited | undefined {
  // A remark may follow the citation as a sentence of its own.
  const [sentence = ''] = part.replace(ADDRESS, '').split(/(?<=[\d)]\.) (?=\p{Lu})/u, 1);
  const [, names = '', rest = ''] = NOTE.exec(sentence.trim()) ?? [];
  const byAuthor = names ? known.byNames(names) : [];
  const isUntitled = keysOf(rest).every((key) => NO_TITLE.test(key));
  const withDoi = known.withDoiIn(part);
  const sources = withDoi.length > 0 ? withDoi : byAuthor.filter((source) => isUntitled || hasTitle(source, rest));
  const isFull = /\([^()]*\b\d{4}\)/.test(rest) && / /.test(names.split(BETWEEN_AUTHORS)[0] ?? '');
  if (sources.length === 0 && !(isFull && byAuthor.length === 0)) return undefined;
  // The page that is meant can follow the article's own: "1–10, at 3" or "1–10 (p. 3)".
  const ending = rest
    .replace(/^\d{4}[a-z]?(?=[,:] ?\w)/, '')
    .slice(-60)
    .replace(/^.*(?:, at | \((?=pp?\. ))([^()]+)\)?\.?$/, '$1');
  const pages = pagesIn(LAST_PAGES.exec(ending)?.[1] ?? '');
  // A newspaper's or a web page's note ends in its date.
  const isDate = ({ from }: { from: number }): boolean =>
    sources.some(({ csl }) => yearOf(csl) === from) || (from > 1500 && /\p{L}{3}\.? \d{1,2}, \d{4}\.?$/u.test(rest));
  return { name: names, sources, pages: pages.some(isDate) ? [] : pages };
}
