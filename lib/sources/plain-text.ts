import { decodeHTMLStrict } from 'entities/decode';
import { writeScript } from '@/lib/text/scripts';

/** A title or name without the HTML that publishers leave in it. With no closing tag, `<sub>` is what it is about. */
export function plainText(marked: string): string {
  const text = /<\/[a-z]/i.test(marked)
    ? marked
        .replace(/<\/?(?!su[bp]>)[a-z][^<>]*>/gi, '')
        .replace(/<(su[bp])>([^<>]*)<\/\1>/gi, (_, tag: string, inner: string, index: number, whole: string) =>
          writeScript(decodeHTMLStrict(inner), /p/i.test(tag) ? 'super' : 'sub', whole.charAt(index - 1)),
        )
    : marked;
  return decodeHTMLStrict(text).replace(/\s+/g, ' ').trim();
}
