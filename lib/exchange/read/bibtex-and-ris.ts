import { plugins } from '@citation-js/core';
import '@citation-js/plugin-bibtex';
import '@citation-js/plugin-ris';
import { MAX_DEPTH, TOO_DEEP } from '@/lib/text/parse-json';
import { Refusal } from '@/lib/text/refusal';
import type { FileFacts, Imported } from './imported';
import { readReferences } from './references';

// Each step names its input type. Left to guess, citation-js would fetch a text that looks like an address.
const convert = plugins.input.data;

const ENTRY_START = /^(?=[ \t]*@[a-z]+\s*[{(])/im;

/** How many braces are open at the end. */
function openBraces(text: string): number {
  let depth = 0;
  for (const [sign] of text.matchAll(/\\.|[{}]/g)) {
    depth += Number(sign === '{') - Number(sign === '}');
    if (depth > MAX_DEPTH) throw new Refusal(TOO_DEEP);
  }
  return depth;
}

/** The parser turns `\emph` and protecting braces into CSL's markup, where ARGUS shows plain text. */
function withoutMarkup(item: Record<string, unknown>): object {
  const plain = (text: string): string => text.replace(/<\/?(i|b|sup|sub|span)( (class|style)="[^"]*")?>/g, '');
  return Object.fromEntries(
    Object.entries(item).map(([name, value]) => [name, typeof value === 'string' ? plain(value) : value]),
  );
}

/** Entry by entry, so that a broken one costs no other. */
export function readBibtex(text: string, file: FileFacts): Imported {
  const blocks = text.replace(/^[ \t]*%.*/gm, '').split(ENTRY_START);
  const kindOf = (block: string): string => /^\s*@([a-z]+)/i.exec(block)?.[1]?.toLowerCase() ?? 'comment';
  const isCutShort = (blocks.map(openBraces).at(-1) ?? 0) > 0;
  if (isCutShort) throw new Refusal('It is cut short: its last entry is never closed');

  const abbreviations = new Map(
    blocks
      .filter((block) => kindOf(block) === 'string')
      .map((block) => [/[{(]\s*([^\s=]+)/.exec(block)?.[1]?.toLowerCase(), block]),
  );
  /** The definitions that a block uses, each after those that it uses itself. */
  function definitionsFor(block: string, seen = new Set<string>()): string {
    let definitions = '';
    for (const [, name = ''] of block.toLowerCase().matchAll(/[=#]\s*([a-z_][\w:+-]*)/g)) {
      const definition = seen.has(name) ? undefined : abbreviations.get(name);
      if (definition) definitions += definitionsFor(definition, seen.add(name)) + definition;
    }
    return definitions;
  }

  const entries = blocks.filter((block) => !['comment', 'preamble', 'string'].includes(kindOf(block)));
  const toItems = (entry: string): object[] =>
    convert(definitionsFor(entry) + entry, '@biblatex/text')
      .flatMap((parsed) => convert(parsed, '@biblatex/entry+object'))
      .map(withoutMarkup);
  return readReferences('BibTeX', entries, toItems, file);
}

export function readRis(text: string, file: FileFacts): Imported {
  // The parser takes a tag only in its strictest spelling, and would cut a value at two spaces and a hyphen.
  const lines = text
    .split('\n')
    .map((line) => line.replace(/[\s\p{Cc}]+/gu, ' ').trim())
    .map((line) => line.replace(/^([a-z][a-z\d]) [-–—](?: |$)/i, (_, tag) => `${tag.toUpperCase()}  - `))
    .filter(Boolean);
  const records = lines
    .join('\n')
    .split(/^(?=TY {2}- )/m)
    .filter((record) => record.startsWith('TY  - '));
  if (!/^ER {2}-/m.test(records.at(-1) ?? '')) throw new Refusal('It is cut short: its last record has no ER line');
  const toItems = (record: string): object[] =>
    convert(record, '@ris/file').map((tags) => ({ id: tags.ID, DOI: tags.DO, ...convert(tags, '@ris/record') }));
  return readReferences('RIS', records, toItems, file);
}
