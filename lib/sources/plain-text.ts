import { decodeHTMLStrict } from 'entities/decode';
import { writeScript } from '@/lib/text/scripts';

const FORMATTING = /<\/?(?:i|b|em|strong|sc|scp|span|code|a)(?: [^<>]{0,2000})?>/gi;

/** Without the formatting that CSL allows in a title. Anything else that looks like HTML is what the title says. */
export function withoutFormatting(marked: string): string {
  if (!/<\/(i|b|em|strong|scp?|span|code|a|su[bp])>/i.test(marked)) return marked;
  return withScripts(marked.replace(FORMATTING, ''));
}

const withScripts = (text: string): string =>
  text.replace(/<(su[bp])>([^<>]*)<\/\1>/gi, (_, tag: string, inner: string, index: number) =>
    writeScript(decodeHTMLStrict(inner), /p/i.test(tag) ? 'super' : 'sub', text.charAt(index - 1)),
  );

/** A title or name without the HTML that publishers leave in it. With no closing tag, `<sub>` is what it is about. */
export function plainText(marked: string): string {
  const text = /<\/[a-z]/i.test(marked) ? withScripts(marked.replace(/<\/?(?!su[bp]>)[a-z][^<>]*>/gi, '')) : marked;
  return decodeHTMLStrict(text).replace(/\s+/g, ' ').trim();
}
