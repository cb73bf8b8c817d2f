import { fingerprintOf } from '@/lib/documents/files/document-file';
import { keepText } from '@/lib/documents/files/store/kept-texts';
import { plainUrl } from '@/lib/model/page-key';
import { now } from '@/lib/model/time';
import { holdsWords } from '@/lib/model/whole-text';
import type { CopyRequest } from '@/lib/protocol/snapshot';
import { commit } from '@/lib/store/commit';
import { standBack } from '@/lib/store/urgent-work';
import { counted } from '@/lib/text/excerpt';
import { Refusal } from '@/lib/text/refusal';
import { composeCopy } from '../page/copy/compose-copy';
import { textOfArticle, textOfCopy } from '../page/copy/copy-text';
import { embedPictures, MAX_PICTURE_MEGABYTES, MAX_PICTURES } from '../page/copy/pictures';
import { MAX_CHARACTERS, MAX_NODES } from '../page/copy/vocabulary';
import { writeCopy } from '../page/copy/write-copy';
import { addPageCopy, copiesOfPage, liveCause, quotesBeyond, quotesFromPage } from '../store/page-copies';

const IS_CUT = `The page is longer than a copy can be (${counted(MAX_CHARACTERS, 'character')}, or about ${counted(MAX_NODES / 5, 'paragraph')}), so this is its beginning.`;
const IS_WHOLE_PAGE = 'No article could be told from the rest, so this is all the page’s text.';

const lacksPictures = (count: number): string =>
  `It lacks ${counted(count, 'picture')}: not loaded, not given again, or past ${MAX_PICTURES} and ${MAX_PICTURE_MEGABYTES} MB.`;

/** Keeps a copy of a page, unless its latest says the same and the quotes are held. Gives the id of its latest copy. */
export async function makeCopy({ causes, snapshots }: CopyRequest): Promise<string | undefined> {
  const createdAt = now();
  const [{ url, title }] = causes;
  const cause = await liveCause(causes);
  if (!cause) return undefined;
  const [copies, earlier] = await Promise.all([copiesOfPage(cause.sourceId, url), quotesFromPage(cause.sourceId, url)]);
  await standBack();
  const { article, edition, isWholePage } = composeCopy(snapshots, title, causes, earlier);
  const { text } = textOfArticle(article);
  if (copies[0]?.edition === edition) {
    const held = causes.map((each) => each.text).filter((quote) => holdsWords(text, quote));
    const same = copies.filter((copy) => copy.edition === edition);
    if ((await quotesBeyond(same, held)).length === 0) return copies[0].id;
  }

  const lacking = await embedPictures(article, snapshots[0].url);
  if (!text && !article.querySelector('img')) throw new Refusal('The page has no text that a copy could keep.');
  const isCut = snapshots.some((snapshot) => snapshot.isCut);
  const problems = [isCut ? IS_CUT : isWholePage && IS_WHOLE_PAGE, lacking > 0 && lacksPictures(lacking)];
  const about = { url: plainUrl(url), title, createdAt };
  const html = writeCopy(article, about);
  const bytes = new TextEncoder().encode(html);
  const page = { ...about, bytes, hash: await fingerprintOf(bytes), edition };
  await standBack();
  const { result: copy } = await commit(
    addPageCopy({ ...page, problem: problems.filter(Boolean).join(' ') || undefined }, causes),
  );
  // A text that cannot be stored now is read later, as any copy's is.
  if (copy) await keepText(copy, textOfCopy(html)).catch(console.error);
  return copy?.id;
}
