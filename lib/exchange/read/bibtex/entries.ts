// Cuts a BibTeX file into entries and their fields, which stay TeX. `@string{j = "Sleep"} @article{a, journal = j # " Res."}`
// gives the entry `a` whose journal is "Sleep Res.". The parser in tex.ts can cut a file too, but it drops an entry for a lone
// dollar sign or a missing comma, puts no bound on abbreviations, and takes time that grows with the square of the entries.

import { MAX_DEPTH, tooDeep } from '@/lib/text/json-limits';
import { Refusal } from '@/lib/text/refusal';
import { standardAbbreviation } from './tex';

export interface BibtexEntry {
  type: string;
  /** Its key, or empty. */
  id: string;
  /** By their names in lower case. */
  fields: Map<string, string>;
  warnings: string[];
  /** Why it cannot be imported. */
  fault?: string;
}

/** Abbreviations and crossrefs add a few words to an entry. These are far above that, for an entry and for each character of a file. */
const MAX_EXPANSION = 2_000_000;
const MAX_GROWTH = 50;
const TOO_LONG = 'its @string abbreviations stand for too much text';

/** An entry that starts a line ends the one before it, so that a lost brace costs no other. */
const LINE_OF_ENTRY = /^(?=[ \t]*@[ \t]*[a-z]+\s{0,20}[{(])/im;
const COMMENT_OR_ENTRY = /%.*|(?<![\w.])@[ \t]*([a-z][\w-]{0,40})\s{0,20}([{(])/gi;
const KEY = /[^,={}\n]*(?=[,}\n]|$)|[^,\s{}]*(?=,)/y;
const FIELD_NAME = /([^\s=,{}"#%]{1,100})\s*=/y;
const BARE_VALUE = /[^\s,{}()"#%=]+/y;
const NEXT_FIELD = /\n(?=[ \t,]*[\w-]{1,100}[ \t]*=)/g;
/** Of a command with no arguments. */
const DEFINITION =
  /\\(?:(?:re)?newcommand|providecommand|def) ?\{?(\\[a-z]{1,40})\}? ?(\{(?:[^{}#]|\{[^{}#]{0,40}\}){0,100}\})/gi;
const VERBATIM = /file|pdf|url|doi/;
const AFTER_VALUE = /\s*([,})#%]|[\w-]{1,100}\s*=)/y;

/** Fields that say nothing of a part of the work that has them. */
const NOT_INHERITED =
  /^(crossref|xdata|xref|ids|key|label|sameas|options|entrysubtype|(short|sort|index|related)\w*|files?|pdf|local-url|abstract|keywords)$/;

/** The fields that hold the user's own remarks. JabRef has a comment for each user. */
export const REMARKS = /^(annot(e|ation)|comment(-.+)?|review|notes)$/;

class Scanner {
  readonly entries: BibtexEntry[] = [];
  /** Each has nothing where it stands for too much. */
  private readonly abbreviations = new Map<string, string | undefined>();
  private readonly commands = new Map<string, string>();
  private allowance: number;
  private block = '';
  private position = 0;
  private isOpen = false;

  constructor(
    text: string,
    private readonly onCount: (entries: number) => void,
  ) {
    this.allowance = MAX_EXPANSION + MAX_GROWTH * text.length;
    for (const block of text.split(LINE_OF_ENTRY)) this.readBlock(block);
    if (!this.isOpen) return;
    const [start = ''] = this.block.trimStart().slice(0, 60).split(/[,\n]/);
    throw new Refusal(
      `It is cut short: its last entry is never closed. If the file is whole, add the missing } to “${start}”`,
    );
  }

  /** Answers whether the file may still cost that many characters. */
  affords(length: number): boolean {
    if (length > this.allowance) return false;
    this.allowance -= length;
    return true;
  }

  private readBlock(block: string): void {
    [this.block, this.position] = [block, 0];
    for (let found = this.take(COMMENT_OR_ENTRY); found; found = this.take(COMMENT_OR_ENTRY)) {
      const [type, opening] = [found[1]?.toLowerCase(), found[2]];
      if (!type) continue;
      if (type === 'comment' || type === 'preamble') {
        const end = (opening === '{' && this.endOfValue(this.position - 1, false)) || this.position;
        const definitions = type === 'preamble' ? block.slice(this.position, end).matchAll(DEFINITION) : [];
        for (const [, command = '', text = ''] of definitions) this.commands.set(command, text);
        [this.position, this.isOpen] = [end, false];
        continue;
      }
      const entry: BibtexEntry = { type, id: type === 'string' ? '' : this.readKey(), fields: new Map(), warnings: [] };
      this.readFields(entry, opening === '{' ? '}' : ')');
      if (type !== 'string') this.onCount(this.entries.push(entry));
    }
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position;
    const found = pattern.exec(this.block);
    if (found) this.position = pattern.lastIndex;
    return found;
  }

  /** Passes over white space, comments and the given signs, and gives the next character. */
  private next(signs = ''): string {
    for (;;) {
      const character = this.block.charAt(this.position);
      if (character === '%') this.take(/.*/y);
      else if (character && (character.trim() === '' || signs.includes(character))) this.position++;
      else return character;
    }
  }

  private readKey(): string {
    this.next();
    return this.take(KEY)?.[0].trim() ?? '';
  }

  private readFields(entry: BibtexEntry, closing: string): void {
    for (let next = this.next(','); next !== closing; next = this.next(',')) {
      if (!next) {
        this.isOpen = true;
        entry.warnings.push('it is never closed, so check its last field');
        return;
      }
      const start = this.position;
      const name = this.take(FIELD_NAME)?.[1]?.toLowerCase();
      const value = name ? this.readValue(entry) : undefined;
      if (name && value !== undefined) {
        this.keep(entry, name, value);
        continue;
      }
      const words = this.block.slice(start, start + 30).split('\n')[0];
      const cause = name ? `its ${name} has no value, or unpaired braces` : `“${words?.trim()}” is no field`;
      this.position = start;
      const goesOn = this.take(NEXT_FIELD);
      if (!goesOn && entry.fields.size === 0) entry.fault = cause;
      entry.warnings.push(`${cause}, and is left out`);
      if (goesOn) continue;
      this.position = this.block.length;
      this.isOpen = !this.block.trimEnd().endsWith(closing) || (!!name && !/\n\s*[})]$|=\s*.$/.test(this.lastWords()));
      return;
    }
    this.position++;
    this.isOpen = false;
  }

  private lastWords(): string {
    return this.block.trimEnd().slice(-100);
  }

  private keep({ type, fields, fault }: BibtexEntry, name: string, value: string): void {
    if (type === 'string') this.abbreviations.set(name, fault ? undefined : value);
    else if (!value.trim()) return;
    // BibTeX takes the first of a repeated field, but publishers give each keyword a field of its own, and Zotero each note.
    else if (!fields.has(name)) fields.set(name, VERBATIM.test(name) ? value : this.withCommands(value));
    else if (/^(keywords?|file)$/.test(name)) fields.set(name, `${fields.get(name)};${value}`);
    else if (REMARKS.test(name)) fields.set(name, `${fields.get(name)}\n\n${value}`);
  }

  private withCommands(value: string): string {
    return value.replace(/(\\[a-z]+) ?|\\./gi, (written, command) => {
      const text = this.commands.get(command);
      return text && this.affords(text.length) ? text : written;
    });
  }

  private readValue(entry: BibtexEntry): string | undefined {
    let value = '';
    do {
      const opening = this.next('#');
      const part = opening === '{' || opening === '"' ? this.readDelimited() : this.readBare(entry);
      if (part === undefined) return undefined;
      if (
        opening !== '{' &&
        opening !== '"' &&
        (value.length + part.length > MAX_EXPANSION || !this.affords(part.length))
      )
        entry.fault = TOO_LONG;
      else value += part;
    } while (this.next() === '#');
    return value;
  }

  private readBare(entry: BibtexEntry): string | undefined {
    const word = this.take(BARE_VALUE)?.[0];
    if (!word || /^\d/.test(word)) return word;
    const name = word.toLowerCase();
    if (this.abbreviations.has(name)) {
      const text = this.abbreviations.get(name);
      if (text === undefined) entry.fault = TOO_LONG;
      return text ?? '';
    }
    const standard = standardAbbreviation(name);
    if (standard) this.abbreviations.set(name, standard);
    else entry.warnings.push(`no @string defines the abbreviation ${word.slice(0, 40)}, so it stands as it is`);
    return standard ?? word;
  }

  /** BibTeX counts an escaped brace and Biber does not. Files are written for either, and what follows the value tells. */
  private readDelimited(): string | undefined {
    const start = this.position;
    for (const passesEscaped of [false, true]) {
      const end = this.endOfValue(start, passesEscaped);
      AFTER_VALUE.lastIndex = end ?? 0;
      const takesEntrysEnd = !passesEscaped && this.block.slice(start, end).includes('\\{');
      if (end && (AFTER_VALUE.test(this.block) || (!takesEntrysEnd && this.isOnOneLine(start, end)))) {
        this.position = end;
        return this.block.slice(start + 1, end - 1);
      }
    }
    return undefined;
  }

  /** Such a value is whole, whatever follows its line. */
  private isOnOneLine(start: number, end: number): boolean {
    return /^[ \t]*(\n|$)/.test(this.block.slice(end, end + 80)) && !this.block.slice(start, end).includes('\n');
  }

  private endOfValue(start: number, passesEscaped: boolean): number | undefined {
    const isQuoted = this.block[start] === '"';
    const signs = passesEscaped ? /\\.|[{}"]/g : /\\"|[{}"]/g;
    signs.lastIndex = start + 1;
    let [depth, end] = [0, 0];
    for (let sign = signs.exec(this.block); sign && depth >= 0; sign = signs.exec(this.block)) {
      if (depth === 0 && sign[0] === (isQuoted ? '"' : '}')) {
        end = signs.lastIndex;
        break;
      }
      depth += Number(sign[0] === '{') - Number(sign[0] === '}');
      if (depth > MAX_DEPTH) throw new Refusal(tooDeep(MAX_DEPTH));
    }
    if (!this.affords((end || this.block.length) - start) && !end)
      throw new Refusal('Too many of its braces are unpaired');
    return end || undefined;
  }
}

/** What a part calls a field of the work that it is in. */
function inheritedName(name: string, child: BibtexEntry, parent: BibtexEntry): string | undefined {
  if (NOT_INHERITED.test(name) || REMARKS.test(name)) return undefined;
  if (/^(date|year|month)$/.test(name) && child.fields.has('date')) return undefined;
  if (name === 'date' && child.fields.has('year')) return undefined;
  if (parent.type === 'xdata' || !/^(title|subtitle|titleaddon)$/.test(name)) return name;
  if (parent.type.startsWith('mv')) return `main${name}`;
  if (parent.type === 'periodical') return `journal${name}`;
  if (!/^(in|supp|bookin|conference)/.test(child.type)) return name;
  return parent.fields.has('booktitle') ? undefined : `book${name}`;
}

/** The entries of works, each with what it inherits by `crossref` and `xdata`. */
export function readEntries(text: string, onCount: (entries: number) => void): BibtexEntry[] {
  const scanner = new Scanner(text, onCount);
  const byKey = new Map(scanner.entries.toReversed().map((entry) => [entry.id.toLowerCase(), entry]));
  const done = new Set<BibtexEntry>();
  function inherit(child: BibtexEntry, depth: number): void {
    if (done.has(child) || depth > MAX_DEPTH) return;
    done.add(child);
    const keys = [...(child.fields.get('xdata')?.split(',') ?? []), child.fields.get('crossref') ?? ''];
    for (const key of keys.map((each) => each.trim()).filter(Boolean)) {
      const parent = byKey.get(key.toLowerCase());
      if (!parent) {
        child.warnings.push(`the file lacks ${key.slice(0, 100)}, from which it may take details`);
        continue;
      }
      inherit(parent, depth + 1);
      for (const [name, value] of parent.fields) {
        if (!scanner.affords(value.length + name.length)) {
          child.fault = 'its crossref stands for too much text';
          return;
        }
        const inherited = inheritedName(name, child, parent);
        if (inherited && !child.fields.has(inherited)) child.fields.set(inherited, value);
      }
    }
  }
  for (const entry of scanner.entries) inherit(entry, 0);
  return scanner.entries.filter(({ type }) => type !== 'xdata');
}
