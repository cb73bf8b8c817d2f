// Reads the citation that Zotero or Mendeley keeps in the code of a Word field: JSON after the words `CSL_CITATION`,
// with each work's whole record.
import { z } from 'zod';
import { type Csl, cslSchema } from '@/lib/model/source';
import type { KeyedWork } from './draft-writer';

const words = z.union([z.string(), z.number()]).transform(String).optional().catch(undefined);

/** Zotero writes a year as a string. */
const issuedSchema = z.looseObject({ 'date-parts': z.array(z.array(z.coerce.number())).optional() });
const recordSchema = cslSchema.extend({
  type: z.string().catch('document'),
  issued: issuedSchema.optional().catch(undefined),
});

const citationSchema = z.object({
  properties: z.object({ plainCitation: words, dontUpdate: z.unknown().optional() }).optional().catch(undefined),
  citationItems: z
    .array(
      z.object({
        itemData: recordSchema,
        locator: words,
        label: words,
        prefix: words,
        suffix: words,
        'suppress-author': z.unknown().optional(),
      }),
    )
    .min(1),
});

const CITATION_CODE = /^\s*ADDIN (?:ZOTERO_ITEM|(?:Mendeley Citation\S* )?CSL_CITATION)[^{]{0,40}(?=\{)/;

/** Lists that a program made. Their titles in quotation marks quote nothing, and their headings are said twice. */
export const isGeneratedList = (code: string): boolean =>
  /^\s*(?:ADDIN (?:ZOTERO_BIBL|Mendeley Bibliography|CSL_BIBLIOGRAPHY|EN\.REFLIST)|BIBLIOGRAPHY|TOC|INDEX)\b/.test(
    code,
  );

/** Mendeley Cite keeps the same things in the tag of a content control. */
export function codeOfControl(tag = ''): string {
  if (tag === 'MENDELEY_BIBLIOGRAPHY') return 'ADDIN CSL_BIBLIOGRAPHY';
  const [, encoded] = /^MENDELEY_CITATION_v3_(.+)/.exec(tag) ?? [];
  if (!encoded) return '';
  try {
    const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
    return `ADDIN CSL_CITATION ${new TextDecoder().decode(bytes)}`;
  } catch {
    return '';
  }
}

const LABELS = new Map([
  ['page', ''],
  ['chapter', 'chap. '],
  ['figure', 'fig. '],
  ['paragraph', 'para. '],
  ['section', 'sec. '],
  ['volume', 'vol. '],
]);

const withoutTags = (text = ''): string => text.replace(/<\/?(?:i|b|sup|sub|span)\b[^<>]{0,60}>/g, '');

function parsed(code: string): z.infer<typeof citationSchema> | undefined {
  const opening = CITATION_CODE.exec(code)?.[0];
  if (!opening) return undefined;
  try {
    return citationSchema.safeParse(JSON.parse(code.slice(opening.length, code.lastIndexOf('}') + 1))).data;
  } catch {
    return undefined;
  }
}

/** The works that a document's fields cite, each under a key such as `Oak2019`. */
export class FieldRecords {
  readonly records: Record<string, Csl> = {};
  private readonly keys = new Map<string, string>();
  private readonly namesakes = new Map<string, number>();

  private keyOf({ id: _id, abstract: _abstract, ...record }: Csl): string {
    const identity = JSON.stringify([record.title, record.author, record.issued, record.DOI, record.URL]);
    const known = this.keys.get(identity);
    if (known) return known;
    const { family, literal } = record.author?.[0] ?? {};
    const name = (family ?? literal ?? '').replace(/\P{L}/gu, '').slice(0, 20) || 'Work';
    const stem = `${name}${Math.abs(Math.trunc(record.issued?.['date-parts']?.[0]?.[0] ?? 0)) || 'ND'}`;
    const count = (this.namesakes.get(stem) ?? 0) + 1;
    const key = count > 1 ? `${stem}-${count}` : stem;
    this.namesakes.set(stem, count);
    this.keys.set(identity, key);
    this.records[key] = record;
    return key;
  }

  /** Nothing where the words that the field shows say more than its code does. */
  worksIn(code: string, shown: () => string): KeyedWork[] | undefined {
    const citation = parsed(code);
    if (!citation) return undefined;
    const { properties: { plainCitation, dontUpdate } = {}, citationItems } = citation;
    const numbersIn = (text = ''): string[] => text.match(/\d+/g) ?? [];
    const seen = new Set(numbersIn(shown()));
    // A page that was typed over is the one that the reader gets.
    const isStale = citationItems.some(({ locator }) => {
      const [page] = numbersIn(locator);
      // ARGUS's own fields do not keep their text, which names the page.
      const wasShown =
        plainCitation === undefined ? /\bpp?\. \d/.test(shown()) : numbersIn(plainCitation).includes(page ?? '');
      return page && !seen.has(page) && (dontUpdate || wasShown);
    });
    if (isStale) return undefined;
    return citationItems.map(({ itemData, locator, label, prefix, suffix, ...item }) => {
      const place = locator?.trim() ? `${LABELS.get(label || 'page') ?? `${label} `}${locator.trim()}` : '';
      const remark = withoutTags(suffix).trim();
      return {
        key: this.keyOf(itemData),
        before: withoutTags(prefix),
        after: /^[\p{L}\p{N}]/u.test(remark) ? `${place}, ${remark}` : place + remark.replace(/^[^,;:.]/, ' $&'),
        omitsAuthor: !!item['suppress-author'],
      };
    });
  }
}
