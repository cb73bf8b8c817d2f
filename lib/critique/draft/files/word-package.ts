// Unpacks the parts of a .docx that hold its words, and parses their XML. Pictures and the rest are never unpacked.
import { Inflate } from 'fflate';
import { SaxesParser } from 'saxes';
import { Refusal } from '@/lib/text/refusal';

/** Word's own elements and all attributes go by their local names, an equation's have `m:`, and any other `other:`. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
}

export type WordParts = { document: XmlElement } & Partial<Record<'styles' | 'footnotes' | 'endnotes', XmlElement>>;

interface ZipEntry {
  name: string;
  isLocked: boolean;
  isStored: boolean;
  size: number;
  packed(): Uint8Array;
}

/** A thesis of 100,000 words with a thousand of Zotero's fields has about 15 MB of XML, in 400,000 elements. */
const MAX_XML_BYTES = 100 * 2 ** 20;
const MAX_ELEMENTS = 3_000_000;
const MAX_DEPTH = 200;
/** So many bytes unpack to 16 MB at most. */
const PIECE_BYTES = 2 ** 14;

const DAMAGED = 'It is damaged. Open it in Word, save it as a new .docx, and check that';
const TOO_LONG = `Its text unpacks to more than ${MAX_XML_BYTES / 2 ** 20} MiB or 3 million elements. Check it in parts`;
export const LOCKED = 'It is locked with a password. Save a copy without one, and check that';

/** Word on the web calls the first `document2.xml`. */
const PART = /^\/?word[\\/](document|styles|footnotes|endnotes)\d*\.xml$/i;

/**
 * fflate's `unzipSync` believes the sizes that a file states, and unpacks on past them. Its streaming reader can be
 * stopped, but takes a spreadsheet inside a document for more of the document. So the directory is read here.
 */
function entriesOf(zip: Uint8Array): ZipEntry[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const short = (at: number): number => view.getUint16(at, true);
  const long = (at: number): number => view.getUint32(at, true);
  const wide = (at: number): number => Number(view.getBigUint64(at, true));
  let end = zip.length - 22;
  while (long(end) !== 0x06054b50) if (zip.length - --end > 2 ** 17) throw new Refusal(DAMAGED);
  const isZip64 = end >= 20 && long(end - 20) === 0x07064b50;
  let at = isZip64 ? wide(wide(end - 12) + 48) : long(end + 16);
  return Array.from({ length: short(end + 10) }).flatMap((): ZipEntry[] => {
    if (long(at) !== 0x02014b50) return [];
    const [header, nameEnd] = [at, at + 46 + short(at + 28)];
    at = nameEnd + short(header + 30) + short(header + 32);
    // A number that is all ones stands in the extra field, in this order.
    let extra = nameEnd - 4;
    const [size = 0, packedSize = 0, offset = 0] = [24, 20, 42].map((field) => {
      if (long(header + field) !== 0xffffffff) return long(header + field);
      extra += 8;
      return wide(extra);
    });
    function packed(): Uint8Array {
      const start = offset + 30 + short(offset + 26) + short(offset + 28);
      return zip.subarray(start, start + packedSize);
    }
    const name = new TextDecoder().decode(zip.subarray(header + 46, nameEnd));
    return [{ name, size, packed, isLocked: short(header + 8) % 2 === 1, isStored: short(header + 10) === 0 }];
  });
}

function unpack({ packed, size, isStored }: ZipEntry, take: (bytes: Uint8Array) => void): void {
  const bytes = packed();
  let unpacked = 0;
  function count(piece: Uint8Array): void {
    unpacked += piece.length;
    if (unpacked > size) throw new Refusal(DAMAGED);
    take(piece);
  }
  const stream = isStored ? { push: count } : new Inflate(count);
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    stream.push(bytes.subarray(start, start + PIECE_BYTES), start + PIECE_BYTES >= bytes.length);
  }
  if (unpacked < size) throw new Refusal(DAMAGED);
}

/** The strict form of the format has other addresses, which end alike. */
function prefixOf(namespace: string): string {
  if (/\/wordprocessingml\/(2006\/)?main$/.test(namespace)) return '';
  return namespace.endsWith('/math') ? 'm:' : 'other:';
}

function parse(entry: ZipEntry, budget: { elements: number }): XmlElement {
  const root: XmlElement = { name: '', attributes: {}, children: [], text: '' };
  const open = [root];
  const parser = new SaxesParser({ xmlns: true, position: false });
  parser.on('opentag', ({ uri, local, attributes }) => {
    if (--budget.elements < 0) throw new Refusal(TOO_LONG);
    if (open.length > MAX_DEPTH) throw new Refusal(`Its parts are nested more than ${MAX_DEPTH} deep. ${DAMAGED}`);
    const element: XmlElement = { name: prefixOf(uri) + local, attributes: {}, children: [], text: '' };
    for (const attribute of Object.values(attributes)) element.attributes[attribute.local] = attribute.value;
    open.at(-1)?.children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => open.pop());
  for (const event of ['text', 'cdata'] as const) {
    parser.on(event, (text) => {
      (open.at(-1) ?? root).text += text;
    });
  }
  const decoder = new TextDecoder('utf-8', { fatal: true });
  unpack(entry, (bytes) => parser.write(decoder.decode(bytes, { stream: true })));
  parser.close();
  return root.children[0] ?? root;
}

function whatElse(names: string[]): string {
  if (names.includes('content.xml')) return 'It is an OpenDocument file. Save it as Word (.docx), and check that';
  if (names.some((name) => /^Index[/.]/i.test(name))) {
    return 'It is a Pages document. Export it to Word (.docx), and check that';
  }
  if (names.some((name) => name.endsWith('.tex'))) return 'It is a zip file. Unpack it, and check each .tex file';
  return names.some((name) => name.startsWith('word/'))
    ? DAMAGED
    : 'It holds no Word document. Check a .docx, .tex, .md or .txt file';
}

export function readWordParts(zip: Uint8Array): WordParts {
  try {
    const entries = entriesOf(zip);
    const wanted = new Map(entries.map((entry) => [PART.exec(entry.name)?.[1]?.toLowerCase(), entry]));
    wanted.delete(undefined);
    if (!wanted.has('document')) throw new Refusal(whatElse(entries.map(({ name }) => name)));
    if (wanted.get('document')?.isLocked) throw new Refusal(LOCKED);
    if ([...wanted.values()].reduce((sum, { size }) => sum + size, 0) > MAX_XML_BYTES) throw new Refusal(TOO_LONG);
    const budget = { elements: MAX_ELEMENTS };
    const parts: WordParts = Object.fromEntries([...wanted].map(([name, entry]) => [name, parse(entry, budget)]));
    if (!childOf(parts.document, 'body')) throw new Refusal(DAMAGED);
    return parts;
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(DAMAGED, { cause: error });
  }
}

/** Follows a path of names, taking the first child of each. */
export function childOf(element: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce((parent, name) => parent?.children.find((child) => child.name === name), element);
}

/** Word keeps a property's value in the attribute `val`. */
export const settingOf = (element: XmlElement | undefined, ...path: string[]): string | undefined =>
  childOf(element, ...path)?.attributes.val;
