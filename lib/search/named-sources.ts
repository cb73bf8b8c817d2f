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
    return this.titles.rank(question, DEPTH).map(({ id }) => id);
  }

  /** `isOrdinary` tells whether the texts that are searched use a word. */
  namedIn(question: string, isOrdinary: (word: string) => boolean): string[] {
    const words = searchWordsOf(question);
    const isName = ({ key, start, end }: (typeof words)[number], index: number): boolean =>
      (index > 0 && /\p{Lu}/u.test(question.charAt(start))) ||
      (!STOP_WORDS.has(key) &&
        (AFTER_NAME.test(question.slice(end, end + 12)) ||
          BEFORE_NAME.test(question.slice(Math.max(0, start - 16), start)) ||
          !isOrdinary(key)));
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
    return [...new Set([...[...byKey, ...(ofYear[0] ? ofYear : byAuthor)].map(({ id }) => id), ...byTitle])];
  }
}
