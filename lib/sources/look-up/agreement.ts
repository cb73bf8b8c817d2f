// Whether what a registry gave is the work that was read. A DOI on a page may be that of its book, its data or a paper that
// it discusses, and a search always finds something. So a record is taken unseen only where the title and the authors bear
// it out. One that is only like the work is offered to the user, and anything else is dropped.

import type { RegistryRecord } from '@/lib/model/look-up';
import { bareLetters, type Csl, type Source } from '@/lib/model/source';
import { letterLikeness } from '@/lib/text/likeness';
import { yearOf } from '../dates';
import { shareAuthor } from '../identity';
import { accountBy } from '../record';
import { areSameTitle, mayLackSubtitle, shareFirstAuthor, wasTitled } from '../same-work';
import { isListed, originOfField } from '../standing';

export type RegistryMatch = { agrees: boolean; record: RegistryRecord } | undefined;

/** A formula or a Greek letter is seldom written the same way twice. */
const SAME_TITLE = 0.9;
const LIKE_TITLE = 0.7;

/** A tab's name has the title among other words. */
const SHORTEST_WITHIN = 20;

function titleLikeness(source: Source, found: Csl): number {
  const [ours, theirs] = [source.csl.title ?? '', found.title ?? ''];
  const [letters, foundLetters] = [bareLetters(ours), bareLetters(theirs)];
  const isWithin = foundLetters.length >= SHORTEST_WITHIN && letters.includes(foundLetters);
  if (areSameTitle(ours, theirs) || (isWithin && originOfField(source, 'title') === 'name')) return 1;
  return wasTitled(source, found) ? 1 : letterLikeness(letters.slice(0, 500), foundLetters.slice(0, 500));
}

export function matchByDoi(source: Source, record: RegistryRecord): RegistryMatch {
  const { csl } = source;
  if (isListed(source, ['registry'])) return { agrees: true, record };
  const [alike, sharesAuthor] = [titleLikeness(source, record.csl), shareAuthor(csl.author, record.csl.author)];
  if (alike < LIKE_TITLE && areSameTitle(csl['container-title'] ?? '', record.csl.title ?? '')) return undefined;
  const isOnlyDoi = originOfField(source, 'title') === 'name' && !csl.author && originOfField(source, 'DOI') === 'user';
  return { agrees: isOnlyDoi || (sharesAuthor !== false && alike >= SAME_TITLE), record };
}

/** The year of a preprint, or of the day that an article went online, may be the one before. */
function fitsDetails(source: Source, found: Csl): boolean {
  const [{ csl }, foundYear] = [source, yearOf(found)];
  const year = originOfField(source, 'issued') === 'guess' ? undefined : yearOf(csl);
  const firstNumber = (value: unknown): string | undefined => /\d+/.exec(String(value ?? ''))?.[0];
  const differs = (variable: string): boolean => {
    const [ours, theirs] = [firstNumber(csl[variable]), firstNumber(found[variable])];
    return !!ours && !!theirs && ours !== theirs;
  };
  if (year && foundYear && Math.abs(year - foundYear) > (csl.type === 'book' ? 0 : 1)) return false;
  const isWhole = (type: string): boolean => /^(book|thesis|report)$/.test(type);
  if (csl.type !== 'document' && isWhole(csl.type) !== isWhole(found.type)) return false;
  return !differs('volume') && !differs('page') && !(csl['container-title'] && found.type === 'article');
}

/** Several that fit are versions of the work, such as its reprint, and only the user can tell which they have. */
export function matchByTitle(source: Source, records: RegistryRecord[]): RegistryMatch {
  const { csl } = source;
  const alike = records.filter(
    (found) => titleLikeness(source, found.csl) >= LIKE_TITLE && shareAuthor(csl.author, found.csl.author) !== false,
  );
  const fitting = alike.filter(
    (found) =>
      areSameTitle(csl.title ?? '', found.csl.title ?? '') &&
      mayLackSubtitle(source, accountBy('registry', found.csl)) &&
      shareFirstAuthor(csl, found.csl) &&
      fitsDetails(source, found.csl),
  );
  const ofItsYear = fitting.filter((found) => yearOf(found.csl) === yearOf(csl));
  const [best, rival] = ofItsYear.length > 0 ? ofItsYear : fitting;
  // With no year on the page, a lone match may still be a later version with other authors.
  const isBorneOut = !!yearOf(csl) || csl.author?.length === best?.csl.author?.length;
  const isPage = /^(webpage|post|post-weblog|article-newspaper|article-magazine)$/.test(csl.type);
  const record = best ?? alike[0];
  // A record that the user's own bibliography has needs no guess.
  const agrees = !!best && !rival && isBorneOut && !isPage;
  return record && (agrees || !isListed(source)) ? { agrees, record } : undefined;
}
