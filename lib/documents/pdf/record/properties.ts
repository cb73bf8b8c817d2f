import type { Csl } from '@/lib/model/source';
import { parseByline } from '@/lib/sources/byline';
import { parseDate } from '@/lib/sources/dates';
import { readField } from '@/lib/sources/description';
import { findDoi } from '@/lib/sources/doi';
import type { ReadablePdf } from './readable-pdf';

/** What programs write where nobody gave a title: the name of a file, or of a template. */
const NO_TITLE =
  /^(untitled|unknown|title|no title|document ?\d*|slide \d+|layout \d+|powerpoint presentation|about:blank|microsoft \w+ - .*|\S*[_/\\]\S*|\P{L}*)$|\.(docx?|pdf|dvi|tex|indd|qx[dp]|e?ps|odt|rtf|pptx?|html?|fm)$|\d\.\.\d+$|^doi:/iu;
const NO_AUTHOR = /^(user|owner|author|administrator|microsoft office user|windows user|\S+)$/i;

export interface Properties {
  titles: string[];
  journals: string[];
  /** With the first of the titles. */
  csl: Partial<Csl>;
}

export const NO_PROPERTIES: Properties = { titles: [], journals: [], csl: {} };

/** What the file's properties say: its XMP first, then its Info dictionary. */
export async function readProperties({ document }: ReadablePdf): Promise<Properties> {
  const { info, metadata } = await document.getMetadata();
  const { Custom: custom = {}, ...standard } = info as { Custom?: Map<string, unknown> | object };
  const entries = [
    ...Object.entries(standard),
    ...(custom instanceof Map ? custom : Object.entries(custom)),
    ...(metadata ?? []),
  ];
  const fields = new Map<string, unknown>(entries.map(([name, value]) => [name.toLowerCase(), value]));
  const all = (...names: string[]): string[] =>
    names.map((name) => readField([fields.get(name) ?? []].flat().join('; '))).filter(Boolean);

  const titles = all('dc:title', 'title').filter((title) => !NO_TITLE.test(title));
  const byline = all('dc:creator', 'author').find((names) => !NO_AUTHOR.test(names) || /\p{Lo}/u.test(names));
  const author = parseByline(byline ?? '');
  const journals = all('prism:publicationname').filter((name) => !/conference acronym/i.test(name));
  // Publishers write a citation as the subject, and authors an abstract, which may cite another work.
  const subjects = all('subject').filter((subject) => subject.length < 200);
  const identifiers = [
    ...all('prism:doi', 'crossmark:doi', 'pdfx:doi', 'doi', 'wps-articledoi', 'dc:identifier'),
    ...subjects,
  ];
  return {
    titles,
    journals: [...journals, ...subjects.flatMap((subject) => /^(\D+?),? (?:\d|doi|https?:)/.exec(subject)?.[1] ?? [])],
    csl: {
      title: titles[0],
      author: author.length > 0 ? author : undefined,
      issued: parseDate(all('prism:publicationdate', 'prism:coverdate')[0] ?? ''),
      'container-title': journals[0],
      volume: all('prism:volume')[0],
      issue: all('prism:number')[0],
      page: all('prism:pagerange')[0],
      DOI: identifiers.map(findDoi).find(Boolean),
    },
  };
}
