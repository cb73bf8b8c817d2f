import type { Csl, SourceMetadata } from '@/lib/model/source';
import { arxivPaper } from '@/lib/sources/arxiv';
import { parseByline } from '@/lib/sources/byline';
import { parseDate } from '@/lib/sources/dates';
import { tidyText } from '@/lib/sources/description';
import { findDoi } from '@/lib/sources/doi';
import { titleKey } from '@/lib/sources/identity';
import { readFrontPage } from './front-page';
import type { PdfText } from './pdf-text';

/** What programs write where nobody gave a title: the name of a file, or of a template. */
const NO_TITLE =
  /^(untitled|unknown|title|no title|document ?\d*|slide \d+|layout \d+|powerpoint presentation|about:blank|microsoft \w+ - .*|\S*[_/\\]\S*|\P{L}*)$|\.(docx?|pdf|dvi|tex|indd|qx[dp]|e?ps|odt|rtf|pptx?|html?|fm)$|\d\.\.\d+$|^doi:/iu;
const NO_AUTHOR = /^(user|owner|author|administrator|microsoft office user|windows user|\S+)$/i;

/** What the file's properties say: its XMP first, then its Info dictionary. */
async function readProperties({ document }: PdfText): Promise<{ csl: Partial<Csl>; created: string }> {
  const { info, metadata } = await document.getMetadata();
  const { Custom: custom = {}, ...standard } = info as { Custom?: Map<string, unknown> | object };
  const entries = [
    ...Object.entries(standard),
    ...(custom instanceof Map ? custom : Object.entries(custom)),
    ...(metadata ?? []),
  ];
  const fields = new Map<string, unknown>(entries.map(([name, value]) => [name.toLowerCase(), value]));
  const all = (...names: string[]): string[] =>
    names.map((name) => [fields.get(name) ?? []].flat().join('; ').trim()).filter(Boolean);
  const first = (...names: string[]): string | undefined => all(...names).map(tidyText)[0];

  const byline = all('dc:creator', 'author').find((names) => !NO_AUTHOR.test(names) || /\p{Lo}/u.test(names));
  const author = parseByline(byline ?? '');
  const identifiers = all('prism:doi', 'crossmark:doi', 'pdfx:doi', 'doi', 'dc:identifier', 'subject');
  return {
    created: first('creationdate', 'xmp:createdate') ?? '',
    csl: {
      title: all('dc:title', 'title')
        .map(tidyText)
        .find((title) => !NO_TITLE.test(title)),
      author: author.length > 0 ? author : undefined,
      issued: parseDate(first('prism:publicationdate', 'prism:coverdate') ?? ''),
      'container-title': first('prism:publicationname'),
      publisher: first('dc:publisher'),
      volume: first('prism:volume'),
      issue: first('prism:number'),
      page: first('prism:pagerange'),
      DOI: identifiers.map(findDoi).find(Boolean),
    },
  };
}

/** A PDF as a source. Wrong or absent metadata leaves the file's name as its title. */
export async function describePdf(
  pdf: PdfText,
  file: { url: string; name: string; fingerprint: string },
): Promise<SourceMetadata> {
  const [{ csl: declared, created }, printed] = await Promise.all([
    readProperties(pdf).catch(() => ({ csl: {} as Partial<Csl>, created: '' })),
    readFrontPage(pdf),
  ]);
  const title = declared.title ?? printed.title ?? file.name;
  const DOI = declared.DOI ?? printed.DOI;
  const year = parseDate(created)?.['date-parts']?.[0]?.slice(0, 1);
  // The properties often name only the first author, or whoever made the file.
  const opening = titleKey((await pdf.layout(1)).lines.map(({ text }) => text).join(' '));
  const isPrinted = declared.author?.every(({ family, literal }) =>
    opening.includes(titleKey(family ?? literal ?? '')),
  );
  const trustsPage = printed.author && (!isPrinted || printed.author.length > (declared.author?.length ?? 0));
  const csl = {
    ...declared,
    type: DOI && arxivPaper(DOI) ? 'article' : DOI || declared['container-title'] ? 'article-journal' : 'document',
    title,
    author: trustsPage ? printed.author : declared.author,
    issued: declared.issued ?? printed.issued ?? (year && { 'date-parts': [year] }),
    DOI,
  };
  const known = Object.fromEntries(Object.entries(csl).filter(([, value]) => value !== undefined)) as Csl;
  return { kind: 'pdf', url: file.url, title, fingerprint: file.fingerprint, csl: known };
}
