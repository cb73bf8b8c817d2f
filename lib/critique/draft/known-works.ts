// Which of the library's sources a citation can mean. It gives all that fit, since a citation is only called wrong if
// none of them has the words. "van der Berg & Oak 2019a" gives the works of 2019 whose first author is a Berg, and of
// those the ones with an Oak, if there are such.
import { groupBy } from '@/lib/model/group-by';
import { type Csl, type CslName, mainTitle, type Source, titleKeysOf } from '@/lib/model/source';
import { yearOf } from '@/lib/sources/dates';
import { findDoi } from '@/lib/sources/doi';
import { familyName, familyWithParticles, ORGANISATION } from '@/lib/sources/names';
import { citeKeysOf } from '@/lib/sources/record';
import { areSameTitle, shareFirstAuthor } from '@/lib/sources/same-work';
import { keysOf } from '@/lib/text/search/words';

export const BETWEEN_AUTHORS = /,? (?:and|&|und|y|et(?! al)) |, ?|\/| ?[和、] ?/;
const OTHERS = /,? (?:et\.? al\b\.?|u\. ?a\.|and (?:others|colleagues|co-?workers|co-?authors)).*/;
const MAX_NAME_WORDS = 8;

const lettersIn = (text: string): string => keysOf(text).join('');

export const creatorsOf = ({ author, editor }: Csl): CslName[] =>
  author?.length ? author : Array.isArray(editor) ? editor : [];

/** The ways in which a name is cited: whole, by the last or first word of a long one, and a body by its initials. */
function keysOfName(name: CslName): string[] {
  const whole = String(name.literal ?? (familyWithParticles(name) || familyName(name))).replace(/^the /i, '');
  const words = whole.split(/\s+/);
  const isBody = !!name.literal && (words.length > 3 || ORGANISATION.test(whole));
  const initials = words.flatMap((word) => /^\p{Lu}/u.exec(word) ?? []).join('');
  const short = isBody
    ? [initials.length > 1 ? initials : '', initials.slice(0, 3).padEnd(3, '\0'), /\((.+)\)/.exec(whole)?.[1] ?? '']
    : [words.at(-1) ?? '', name.literal ? '' : (words.find((word) => /^\p{Lu}\p{L}{3}/u.test(word)) ?? '')];
  const spelt = [whole, ...short.filter((each) => !each.includes('\0'))];
  const withoutUmlauts = spelt.map((each) => each.normalize('NFD').replace(/(?<=[aou])\u0308/gi, 'e'));
  return [...spelt, ...withoutUmlauts].map(lettersIn).filter(Boolean);
}

/** A work with no author is cited by its title or its site. */
function keysOfWork({ csl }: Source): string[] {
  const [first] = creatorsOf(csl);
  return first ? keysOfName(first) : [mainTitle(csl.title ?? ''), String(csl['container-title'] ?? '')].map(lettersIn);
}

/** Its last word, its last two words and so on, since other words may come before a name. The longest is first. */
function endingsOf(written: string): string[] {
  const words = written
    .replace(/['’]s?$/, '')
    .trim()
    .split(/\s+/)
    .slice(-MAX_NAME_WORDS);
  return words.map((_, index) => lettersIn(words.slice(index).join(' ')));
}

function indexBy(sources: Source[], keys: (source: Source) => (string | undefined)[]): (key: string) => Source[] {
  const entries = sources.flatMap((source) =>
    [...new Set(keys(source))].flatMap((key) => (key ? { key, source } : [])),
  );
  const groups = groupBy(entries, ({ key }) => key);
  return (key) => groups.get(key)?.map(({ source }) => source) ?? [];
}

/** Those that pass, unless none does. */
function narrowed(sources: Source[], test: (source: Source) => boolean): Source[] {
  const passing = sources.filter(test);
  return passing.length > 0 ? passing : sources;
}

/** A paper is often online a year before its volume. */
export function isNearYear({ csl }: Source, year: number | undefined): boolean {
  const own = yearOf(csl);
  return !own || !year || Math.abs(own - year) <= 1;
}

export class KnownWorks {
  readonly byKey: (key: string) => Source[];
  private readonly byAuthor: (key: string) => Source[];
  private readonly byDoi: (doi: string) => Source[];
  private readonly byTitle: (key: string) => Source[];

  constructor(sources: Source[]) {
    this.byKey = indexBy(sources, citeKeysOf);
    this.byAuthor = indexBy(sources, keysOfWork);
    this.byDoi = indexBy(sources, ({ csl }) => [csl.DOI?.toLowerCase()]);
    this.byTitle = indexBy(sources, ({ csl, titleKeys = [] }) => [...titleKeys, ...titleKeysOf(csl)]);
  }

  /** Of the record that a Word field holds. */
  byRecord(record: Csl): Source[] {
    const withDoi = this.withDoiIn(record.DOI ?? '');
    if (withDoi.length > 0) return narrowed(withDoi, ({ csl }) => areSameTitle(csl.title ?? '', record.title ?? ''));
    const year = Number(yearOf(record)) || undefined;
    const titled = [...new Set(titleKeysOf(record).flatMap(this.byTitle))].filter(
      ({ csl }) => shareFirstAuthor(csl, record) !== false,
    );
    const same = narrowed(titled, ({ csl }) => areSameTitle(csl.title ?? '', record.title ?? ''));
    if (same.length > 0) return narrowed(same, ({ csl }) => yearOf(csl) === year);
    // A record that was read from a PDF can have a poor title.
    const [first] = creatorsOf(record);
    const isPoor = ({ csl, origins }: Source): boolean =>
      yearOf(csl) === year && !(csl.DOI && record.DOI) && /^(name|guess|properties)$/.test(origins?.title ?? '');
    return first ? this.byNames(String(familyName(first))).filter(isPoor) : [];
  }

  withDoiIn(text: string): Source[] {
    return this.byDoi(findDoi(text) ?? '');
  }

  /** The works of the first author in "Oak & Elm" or "Oak et al.", of any year. */
  byNames(names: string): Source[] {
    const list = names.replace(OTHERS, '').replace(/\s?\[.*/, '');
    const [first = ''] = list.split(BETWEEN_AUTHORS);
    const keys = [
      ...endingsOf(list).slice(0, 1),
      ...endingsOf(first),
      ...endingsOf(first.replace(/( \p{Lu}\.?){1,3}$/u, '')),
    ];
    // The name of a body can hold an "and".
    const asBody = endingsOf(list).slice(0, -2);
    return [...new Set([...keys, ...asBody].flatMap(this.byAuthor))];
  }

  /** Of those, the ones of that year and with those other authors. */
  byNamesAndYear(names: string, years: number[]): Source[] {
    const all = this.byNames(names).filter(
      (source) => years.length === 0 || years.some((year) => isNearYear(source, year)),
    );
    const dated = narrowed(all, ({ csl }) => years.includes(yearOf(csl) ?? 0));
    const [, second] = names.replace(OTHERS, '').split(BETWEEN_AUTHORS);
    const fits = ({ csl }: Source): boolean => {
      const creators = creatorsOf(csl);
      if (second) return !!creators[1] && keysOfName(creators[1]).some((key) => endingsOf(second).includes(key));
      // Writers forget the "et al." more often than they add one.
      return !OTHERS.test(names) || creators.length > 1;
    };
    return narrowed(dated, fits);
  }

  /** The works of everyone whom some prose names, in its order. */
  namedIn(prose: string): Source[] {
    const words = prose.match(/\p{Lu}[\p{L}\p{M}'’-]+/gu) ?? [];
    return [...new Set(words.flatMap(endingsOf).flatMap(this.byAuthor))];
  }
}
