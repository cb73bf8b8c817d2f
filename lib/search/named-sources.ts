// Which sources a question names, by author, cite key or title. "What did Oak find in 2019?" names Oak's works of that
// year, and "Do oak trees nap?" names none, since there the word is no name and other texts have it.

import type { Source } from '@/lib/model/source';
import { yearOf } from '@/lib/sources/dates';
import { familyName } from '@/lib/sources/names';
import { KeywordIndex, STOP_WORDS, termsOf } from '@/lib/text/search/keyword-index';
import { keysOf, searchWordsOf } from '@/lib/text/search/words';

/** Of a title's words, so many and so great a share in a question are no accident. */
const TITLE_TERMS = 3;
const TITLE_SHARE = 0.7;

const DEPTH = 50;

/** What stands beside an author, however the name is typed and whoever else mentions it. */
const BEFORE_NAME = /\b(according to|by|summari[sz]e|laut|selon) $/i;
const AFTER_NAME = /^(['’]s\b| et al| (say|said|argue|claim|find|found|think|write|wrote|report|conclude|mean))/i;

/** In "the Lisbon paper", a word that so few titles have names them. */
const SPEAKS_OF_WORK = /\b(papers?|articles?|stud(y|ies)|books?|reports?|chapters?)\b/gi;
const FEW_TITLES = 3;

/** What a question about a source is made of, apart from its subject. */
const FRAMING = new Set(
  termsOf(
    'say argue claim find found think write report conclude conclusion summarise summarize summary main key finding point view argument according paper article study book source et al',
  ),
);

const isFraming = (key: string): boolean => termsOf(key).every((term) => FRAMING.has(term));

export class SourceNames {
  private readonly sources = new Map<string, Source>();
  private readonly titles = new KeywordIndex();

  has(id: string): boolean {
    return this.sources.has(id);
  }

  set(source: Source): void {
    this.sources.set(source.id, source);
    this.titles.set(source.id, source.csl.title ?? '');
  }

  /** The sources whose titles share words with a question, the best first. */
  titled(question: string): string[] {
    return this.titles.rank(question.replace(SPEAKS_OF_WORK, ''), DEPTH).map(({ id }) => id);
  }

  /** What a question asks of the sources that it names: "of melatonin" in "What does Birch say of melatonin?". */
  subjectOf(question: string, ids: string[]): string {
    const records = ids.flatMap((id) => this.sources.get(id) ?? []);
    const names = records.flatMap(({ csl, citeKey }) => [
      citeKey,
      String(yearOf(csl)),
      ...(csl.author ?? []).map(familyName),
    ]);
    const naming = new Set(names.flatMap(keysOf));
    return keysOf(question)
      .filter((key) => !naming.has(key) && !isFraming(key))
      .join(' ');
  }

  /** `isOrdinary` tells whether the texts that are searched use a word. Without it, only what is surely a name counts. */
  namedIn(question: string, isOrdinary?: (word: string) => boolean): string[] {
    const words = searchWordsOf(question);
    const isName = ({ key, start, end }: (typeof words)[number], index: number): boolean =>
      (index > 0 && /\p{Lu}/u.test(question.charAt(start))) ||
      (!STOP_WORDS.has(key) &&
        (AFTER_NAME.test(question.slice(end, end + 12)) ||
          BEFORE_NAME.test(question.slice(Math.max(0, start - 16), start)) ||
          isOrdinary?.(key) === false));
    const names = new Set(words.filter(isName).map(({ key }) => key));
    const line = ` ${words.map(({ key }) => key).join(' ')} `;
    const isIn = (name: string): boolean => {
      const keys = keysOf(name);
      return keys.some((key) => names.has(key)) && line.includes(` ${keys.join(' ')} `);
    };
    const all = [...this.sources.values()];
    const byAuthor = all.filter(({ csl }) => csl.author?.some((name) => isIn(familyName(name))));
    const ofYear = byAuthor.filter(({ csl }) => line.includes(` ${yearOf(csl)} `));

    const asked = new Set(termsOf(question));
    const byTitle = this.titled(question).filter((id) => {
      const title = this.sources.get(id)?.csl.title ?? '';
      const terms = [...new Set(termsOf(title))];
      const shared = terms.filter((term) => asked.has(term)).length;
      const isWhole = terms.length > 0 && isIn(title.split(/[:?] /)[0] ?? '');
      return isWhole || (shared >= TITLE_TERMS && shared >= TITLE_SHARE * terms.length);
    });
    const byKey = all.filter(({ citeKey }) => /\d/.test(citeKey) && isIn(citeKey));
    const telling =
      !isOrdinary || question.search(SPEAKS_OF_WORK) < 0 || byAuthor[0]
        ? []
        : words.filter(({ key }) => !isFraming(key));
    const byWord = telling.map(({ key }) => this.titled(key)).filter(({ length }) => length > 0);
    const [rarest = []] = byWord.sort((a, b) => a.length - b.length);
    if (!byTitle[0] && rarest.length <= FEW_TITLES) byTitle.push(...rarest);
    return [...new Set([...[...byKey, ...(ofYear[0] ? ofYear : byAuthor)].map(({ id }) => id), ...byTitle])];
  }
}
