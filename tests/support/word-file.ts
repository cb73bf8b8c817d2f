// Makes a .docx from pieces of XML as Word writes them.
import { strToU8, zipSync } from 'fflate';

const NAMESPACES = [
  'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"',
  'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"',
  'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"',
].join(' ');

const inXml = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

export const run = (text: string, properties = ''): string =>
  `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${inXml(text)}</w:t></w:r>`;

export const paragraph = (content: string, properties = ''): string =>
  `<w:p><w:pPr>${properties}</w:pPr>${content}</w:p>`;

export const styled = (style: string): string => `<w:pStyle w:val="${style}"/>`;

export const fieldSign = (type: string): string => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;

/** A field up to where its result begins, with its code split over runs. */
export function fieldOpening(code: string): string {
  const pieces = code.match(/.{1,70}/gs) ?? [];
  const runs = pieces.map((piece) => `<w:r><w:instrText xml:space="preserve">${inXml(piece)}</w:instrText></w:r>`);
  return fieldSign('begin') + runs.join('') + fieldSign('separate');
}

export const field = (code: string, shown: string): string => fieldOpening(code) + run(shown) + fieldSign('end');

export const zoteroField = (citationItems: object[], shown: string, plainCitation = shown): string =>
  field(` ADDIN ZOTERO_ITEM CSL_CITATION ${JSON.stringify({ properties: { plainCitation }, citationItems })} `, shown);

export const noteMark = (id: number, kind = 'footnote'): string => `<w:r><w:${kind}Reference w:id="${id}"/></w:r>`;

/** Notes are numbered from 1. */
export function wordFile(
  body: string,
  { footnotes = [], endnotes = [], styles = '' }: { footnotes?: string[]; endnotes?: string[]; styles?: string } = {},
): Uint8Array {
  const part = (name: string, content: string): [string, Uint8Array] => [
    `word/${name}.xml`,
    strToU8(`<?xml version="1.0" encoding="UTF-8"?>\r\n<w:${name} ${NAMESPACES}>${content}</w:${name}>`),
  ];
  const notes = (kind: string, contents: string[]): [string, Uint8Array] =>
    part(
      `${kind}s`,
      contents.map((content, index) => `<w:${kind} w:id="${index + 1}">${content}</w:${kind}>`).join(''),
    );
  return zipSync(
    Object.fromEntries([
      part('document', `<w:body>${body}</w:body>`),
      part('styles', styles),
      notes('footnote', footnotes),
      notes('endnote', endnotes),
    ]),
  );
}
