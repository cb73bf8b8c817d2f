// The two kinds of marked-up text that Zotero keeps, as plain text.

import { decodeHTML } from 'entities/decode';
import { writeScript } from '@/lib/text/scripts';

const withScripts = (text: string): string =>
  text.replace(/<(su[bp])>([^<>]*)<\/\1>/g, (_, tag: string, inner: string, index: number) =>
    writeScript(inner, tag === 'sup' ? 'super' : 'sub', text.charAt(index - 1)),
  );

/** An annotation's text or comment is no HTML. It knows four tags, and anything else, such as `&amp;`, is what it says. */
export function annotationText(marked: string): string {
  const closed = ['i', 'b'].filter((tag) => marked.includes(`</${tag}>`));
  return withScripts(marked.replace(/<\/?([ib])>/g, (whole, tag) => (closed.includes(tag) ? '' : whole))).trim();
}

/** The editor escapes `<` in text and in attributes, so each one starts a tag. */
const TAG = /<(\/?)([a-z][a-z\d]*)(?![a-z\d])((?:[^<>"]|"[^<"]*")*)>/gi;
const BLOCK = /^(p|div|h[1-6]|blockquote|pre|ul|ol|table|hr)$/;

/** A note keeps its paragraphs, list items, table rows and the addresses of its links. */
export function noteText(html: string): string {
  let [depthInLines, isPreformatted, link, position] = [0, false, '', 0];
  const parts: string[] = [];
  function standIn(isEnd: boolean, tag: string, attributes: string): string {
    if (tag === 'pre') isPreformatted = !isEnd;
    if (/^(li|tr)$/.test(tag)) {
      depthInLines = Math.max(0, depthInLines + (isEnd ? -1 : 1));
      return isEnd ? '' : tag === 'li' ? '\n- ' : '\n';
    }
    if (tag === 'a') {
      if (isEnd) return link && parts.at(-1) !== link ? ` (${link})` : '';
      link = /\bhref="(https?:[^"]*)"/.exec(attributes)?.[1] ?? '';
    }
    if (/^su[bp]$/.test(tag)) return `<${isEnd ? '/' : ''}${tag}>`;
    if (/^t[dh]$/.test(tag)) return isEnd ? '\t' : '';
    if (BLOCK.test(tag)) return depthInLines === 0 ? '\n\n' : isEnd ? ' ' : '';
    return tag === 'br' ? '\n' : tag === 'img' ? '[picture]' : '';
  }
  for (const { 0: whole, 1: slash, 2: tag = '', 3: attributes = '', index } of html.matchAll(TAG)) {
    const words = html.slice(position, index);
    if (isPreformatted) parts.push(words);
    else if (words.trim() || !words.includes('\n')) parts.push(words.replace(/[ \t\r\n]+/g, ' '));
    else if (/\S$/.test(parts.at(-1)?.slice(-1) ?? '')) parts.push(' ');
    const written = standIn(!!slash, tag.toLowerCase(), attributes);
    if (written) parts.push(written);
    position = index + whole.length;
  }
  const lines = decodeHTML(withScripts(parts.join('') + html.slice(position)).replace(/<\/?su[bp]>/g, '')).split('\n');
  return lines
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
