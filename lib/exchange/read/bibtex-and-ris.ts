import { plugins } from '@citation-js/core';
import '@citation-js/plugin-bibtex';
import '@citation-js/plugin-ris';
import { MAX_DEPTH, tooDeep } from '@/lib/text/json-limits';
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
    if (depth > MAX_DEPTH) throw new Refusal(tooDeep(MAX_DEPTH));
  }
  return depth;
}

/** Abbreviations add a few words to an entry. These are far above that, for an entry and for each character of a file. */
const MAX_EXPANSION = 2_000_000;
const MAX_GROWTH = 50;
const TOO_LONG = 'its @string abbreviations stand for too much text';

/** An abbreviation's name where it is used. */
const USE = /[=#]\s*([^\s=#,{}()"]+)/g;

/**
 * At most how many characters the parser will write out for a text's abbreviations, found without writing them.
 * After `@string{a = "xy"} @string{b = a # a}`, each use of `b` costs twice what `a` does, and 24 such lines 16 million
 * times that. A definition is taken to last until the next one, which can only overstate.
 */
function expansionOf(text: string): number {
  const lengths = new Map<string, number>();
  let total = 0;
  for (const part of text.toLowerCase().split(/(?=@\s*string\b)/)) {
    const defined = /^@\s*string\s*[{(]\s*([^\s=]+)/.exec(part)?.[1] ?? '';
    let length = part.length;
    for (const [, name = ''] of part.matchAll(USE)) {
      length += lengths.get(name) ?? 0;
      total += name === defined ? length : (lengths.get(name) ?? 0);
    }
    lengths.set(defined, length);
  }
  return total;
}

/** The parser takes time that grows with the square of a name's words. */
const MAX_NAME_CHARACTERS = 20_000;
const NAME_FIELD = /author|editor|translator|annotator|commentator|holder|introduction|foreword|afterword/;

function refuseEndlessName({ properties }: { properties?: object }): void {
  const names = Object.entries(properties ?? {}).flatMap(([field, value]) =>
    NAME_FIELD.test(field) ? String(value).split(/\sand\s/) : [],
  );
  if (names.some(({ length }) => length > MAX_NAME_CHARACTERS))
    throw new Refusal(
      `it has a name above ${MAX_NAME_CHARACTERS.toLocaleString('en')} characters. Put "and" between authors`,
    );
}

/** The parser turns `\emph` and protecting braces into CSL's markup, where ARGUS shows plain text. */
function withoutMarkup(item: Record<string, unknown>): object {
  const plain = (text: string): string => text.replace(/<\/?(i|b|sup|sub|span)( (class|style)="[^"]*")?>/g, '');
  return Object.fromEntries(
    Object.entries(item).map(([name, value]) => [name, typeof value === 'string' ? plain(value) : value]),
  );
}

/** An entry that ARGUS wrote for a former key names the work's own entry. */
const sameAs = (key: unknown): object => (key ? { custom: { 'same-as': key } } : {});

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
  let allowance = MAX_EXPANSION + MAX_GROWTH * text.length;
  /** The definitions that a block uses, each after those that it uses itself. */
  function definitionsFor(block: string, seen = new Set<string>(), depth = 0): string {
    allowance -= block.length;
    if (depth > MAX_DEPTH || allowance < 0) throw new Refusal(TOO_LONG);
    let definitions = '';
    for (const [, name = ''] of block.toLowerCase().matchAll(USE)) {
      const definition = seen.has(name) ? undefined : abbreviations.get(name);
      if (definition) definitions += definitionsFor(definition, seen.add(name), depth + 1) + definition;
    }
    return definitions;
  }

  const entries = blocks.filter((block) => !['comment', 'preamble', 'string'].includes(kindOf(block)));
  function toItems(entry: string): object[] {
    const whole = definitionsFor(entry) + entry;
    const expansion = expansionOf(whole);
    if (expansion > MAX_EXPANSION) throw new Refusal(TOO_LONG);
    allowance -= expansion;
    const parsedEntries = convert(whole, '@biblatex/text');
    parsedEntries.forEach(refuseEndlessName);
    return parsedEntries.flatMap((parsed) =>
      convert(parsed, '@biblatex/entry+object').map((item) => ({
        ...withoutMarkup(item),
        ...sameAs(Object(parsed.properties).sameas),
      })),
    );
  }
  return readReferences('BibTeX', entries, (entry) => ({ item: toItems(entry)[0] }), file);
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
    convert(record, '@ris/file').map((tags) => ({
      id: tags.ID,
      DOI: tags.DO,
      ...convert(tags, '@ris/record'),
      ...sameAs(/^same as (\S+)$/.exec(String(tags.U1))?.[1]),
    }));
  return readReferences('RIS', records, (record) => ({ item: toItems(record)[0] }), file);
}
