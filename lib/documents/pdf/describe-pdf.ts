import { bareLetters, type Csl, type SourceMetadata } from '@/lib/model/source';
import { arxivVariables } from '@/lib/sources/arxiv';
import type { PdfText } from './pdf-text';
import { readPrintedRecord } from './record/printed-record';
import { NO_PROPERTIES, readProperties } from './record/properties';

const withoutGaps = (csl: Partial<Csl>): Partial<Csl> =>
  Object.fromEntries(Object.entries(csl).filter(([, value]) => value));

/** A first page with fewer letters, such as a scan or a picture, can bear nothing out. */
const FEW_LETTERS = 1000;

async function hasLittleText(pdf: PdfText): Promise<boolean> {
  const { lines } = await pdf.layout(1);
  return lines.reduce((sum, { text }) => sum + bareLetters(text).length, 0) < FEW_LETTERS;
}

/** A PDF as a source: what its pages print, then what only its properties say, and else its name as the title. */
export async function describePdf(
  pdf: PdfText,
  file: { url: string; name: string; fingerprint: string },
): Promise<SourceMetadata> {
  // Every capture waits for this, so a file that cannot be described must still be a source.
  const properties = await readProperties(pdf).catch(() => NO_PROPERTIES);
  const printed = withoutGaps(await readPrintedRecord(pdf, properties).catch(() => ({})));
  // A title or an author that a page of text does not bear out is a template's, a section's or a typist's.
  const { title: _title, author: _author, ...others } = properties.csl;
  const isSilent = !printed.title && (await hasLittleText(pdf).catch(() => true));
  const declared = withoutGaps(isSilent ? properties.csl : others);

  const known = { ...declared, ...printed };
  const title = known.title ?? file.name;
  const preprint = known['container-title'] ? {} : arxivVariables(known.DOI ?? '');
  const type = known.type ?? (known.DOI || known['container-title'] ? 'article-journal' : 'document');
  const unprinted: SourceMetadata['unprinted'] = known.title ? {} : { title: 'name' };
  for (const variable of Object.keys(declared)) if (!(variable in printed)) unprinted[variable] = 'properties';
  const csl = { ...known, type, title, ...preprint };
  return { kind: 'pdf', url: file.url, title, fingerprint: file.fingerprint, csl, unprinted };
}
