// One paper, in each of the ways that it can reach a library.
import { newId } from '@/lib/model/ids';
import { getSource } from '@/lib/store/queries/sources';
import { captureText } from './library';

export const TITLE = 'Naps improve recall in Homo sapiens';
export const dated = (year) => ({ issued: { 'date-parts': [[year]] } });
const READ = { title: TITLE, author: [{ family: 'Author', given: 'A.' }], ...dated(2020) };

const defined = (csl) => Object.fromEntries(Object.entries(csl).filter(([, value]) => value !== undefined));

export function asPdf(csl = {}, { fingerprint = 'naps', ...more } = {}) {
  const whole = defined({ type: 'document', ...READ, ...csl });
  return {
    kind: 'pdf',
    url: `file:///${fingerprint}.pdf`,
    title: whole.title ?? 'scan.pdf',
    fingerprint,
    csl: whole,
    ...more,
  };
}

export function asPage(csl = {}, url = 'https://journal.test/naps') {
  const whole = defined({ type: 'article-journal', 'container-title': 'Sleep & Memory', ...READ, ...csl });
  return { kind: 'web', url, title: `${whole.title} | A site`, csl: whole };
}

export function quoteFrom(metadata, text = `Quoted ${newId('words')}.`) {
  const { kind, url, fingerprint } = metadata;
  return captureText(text, {
    url,
    metadata,
    ...(fingerprint && { locator: { kind, page: 1 }, anchor: { exact: text, fingerprint } }),
  });
}

export const sourceFrom = async (metadata) => getSource((await quoteFrom(metadata)).sourceId);
