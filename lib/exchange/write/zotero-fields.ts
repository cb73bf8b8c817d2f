// The codes of the fields that Zotero's plugin for Word takes for its own. Zotero looks for an item by its `uris`, and
// uses `itemData` without a question where it finds none. A field has no `plainCitation`: the CSL schema has no place for
// it, and Zotero then restyles the text without comparing it. The file has no preferences either, so Zotero asks once
// for a style.

import type { Source } from '@/lib/model/source';
import type { CitedWork } from '@/lib/sources/cited-works';
import { digest } from '@/lib/text/digest';
import { CSL_VARIABLES } from './csl-json';
import { formattedTextOf, namesOf, textOf } from './references';

const SCHEMA = 'https://resource.citationstyles.org/schema/latest/input/json/csl-citation.json';

const TYPES = new Set(
  `article article-journal article-magazine article-newspaper bill book broadcast chapter classic collection dataset document
  entry entry-dictionary entry-encyclopedia event figure graphic hearing interview legal_case legislation manuscript map
  motion_picture musical_score pamphlet paper-conference patent performance periodical personal_communication post
  post-weblog regulation report review review-book software song speech standard thesis treaty webpage`.split(/\s+/),
);
const ROLE =
  /(author|editor|director|producer|creator|writer)$|^(chair|compiler|composer|contributor|curator|guest|host|illustrator|interviewer|narrator|organizer|performer|recipient|translator)$/;
const DATE = /^(accessed|issued|submitted)$|-date$/;
const NAME_PARTS = ['family', 'given', 'dropping-particle', 'non-dropping-particle', 'suffix', 'literal'];

/** No style prints these, and each citation would repeat them. */
const UNPRINTED = ['type', 'abstract', 'annote', 'categories', 'keyword', 'references'];

export const BIBLIOGRAPHY_CODE = ' ADDIN ZOTERO_BIBL {"uncited":[],"omitted":[],"custom":[]} CSL_BIBLIOGRAPHY ';

const textsIn = (object: Record<string, unknown>, keys: string[]): object =>
  Object.fromEntries(
    keys.flatMap((key) => (object[key] && typeof object[key] === 'string' ? [[key, object[key]]] : [])),
  );

function dateOf(value: unknown): object | undefined {
  const date = typeof value === 'string' ? { raw: value } : Object(value);
  const parts = (Array.isArray(date['date-parts']) ? date['date-parts'] : [])
    .map((each: unknown) => (Array.isArray(each) ? each.slice(0, 3).map(Number).filter(Number.isFinite) : []))
    .filter((each: number[]) => each.length > 0);
  const written = parts.length > 0 ? { 'date-parts': parts.slice(0, 2) } : textsIn(date, ['literal', 'raw']);
  return Object.keys(written).length > 0 ? written : undefined;
}

/** A record can come from anyone's file, and one that Zotero cannot read would stop it at that citation. */
function itemDataOf({ key, csl }: CitedWork): object {
  function written(variable: string): unknown {
    if (DATE.test(variable)) return dateOf(csl[variable]);
    if (!ROLE.test(variable)) return formattedTextOf(csl, variable) ?? (textOf(csl, variable) || undefined);
    const names = namesOf(csl, variable).map((name) => textsIn(name, NAME_PARTS));
    return names.length > 0 ? names : undefined;
  }
  const variables = Object.keys(csl).filter((name) => CSL_VARIABLES.has(name) && !UNPRINTED.includes(name));
  return {
    id: key,
    type: TYPES.has(csl.type) ? csl.type : 'document',
    'citation-key': key,
    ...Object.fromEntries(variables.map((variable) => [variable, written(variable)])),
  };
}

/** Zotero takes any user's number for its own library. By ARGUS's own name, it knows two citations for one work. */
function urisOf({ id, keys }: Source): string[] {
  const inZotero = keys.flatMap((key) => {
    const [, library, item] = /^entry:zotero\/(user|\d+)\/(\w+)$/.exec(key) ?? [];
    return item ? `http://zotero.org/${library === 'user' ? 'users/0' : `groups/${library}`}/items/${item}` : [];
  });
  return [...inZotero, `urn:argus:source:${encodeURIComponent(id.toWellFormed())}`];
}

export class ZoteroFields {
  private readonly items = new Map<CitedWork, object>();
  private count = 0;

  /** `seed` keeps the citations of two exports apart, when both are pasted into one thesis. */
  constructor(private readonly seed: string) {}

  /** `pages` are such as "pp. 3–4". */
  codeOf(work: CitedWork, pages: string): string {
    const item = this.items.get(work) ?? { id: work.key, uris: urisOf(work.source), itemData: itemDataOf(work) };
    this.items.set(work, item);
    const locator = pages.replace(/^pp?\. /, '');
    const citation = {
      citationID: `${digest(this.seed).slice(0, 8)}${++this.count}`,
      properties: { noteIndex: 0 },
      citationItems: [{ ...item, ...(locator && { locator, label: 'page' }) }],
      schema: SCHEMA,
    };
    // These two are all that JSON leaves as they are and XML forbids.
    return ` ADDIN ZOTERO_ITEM CSL_CITATION ${JSON.stringify(citation).replace(/[\ufffe\uffff]/g, '\ufffd')} `;
  }
}
