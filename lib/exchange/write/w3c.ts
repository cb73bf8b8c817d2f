import { fragmentOf } from '@/lib/documents/kinds';
import type { Capture } from '@/lib/model/capture';
import type { SessionContents } from '@/lib/model/session-contents';
import { oldestFirst } from '@/lib/model/time';
import { WEIGHT_WORDS_IN_FILES } from '@/lib/model/weight';
import { toCaptureJson } from '@/lib/protocol/session/capture-json';
import { citedWorksOf } from '@/lib/sources/cited-works';
import { noteLookup, type WriteOptions } from './options';

function selectorsOf({ kind, text, anchor, locator }: Capture): object[] {
  const fragment = fragmentOf({ locator });
  const { exact, prefix, suffix, position } = anchor ?? { exact: text };
  const selectors = [
    kind === 'quote' && { type: 'TextQuoteSelector', exact, prefix, suffix },
    position && { type: 'TextPositionSelector', start: position.start, end: position.start + [...exact].length },
    fragment && { type: 'FragmentSelector', ...fragment },
  ];
  return selectors.flatMap((selector) => selector || []);
}

const textBody = (purpose: string, value = ''): object[] => (value ? [{ type: 'TextualBody', purpose, value }] : []);

const urn = (kind: string, id: string): string => `urn:argus:${kind}:${encodeURIComponent(id.toWellFormed())}`;

/** An array of Web Annotations. What the standard has no word for is under `argus`, which JSON-LD readers pass over. */
export function writeW3c(contents: SessionContents, options: WriteOptions): string {
  const names = new Map([...contents.themes, ...contents.subtopics].map(({ id, name }) => [id, name]));
  const references = new Map(citedWorksOf(contents).map((reference) => [reference.source.id, reference]));
  const noteOn = noteLookup(options);
  const annotations = oldestFirst(contents.captures).map((capture) => {
    const { connections, source_id, ...written } = toCaptureJson(capture, (id) => names.get(id), []);
    const reference = references.get(source_id ?? '');
    const selector = selectorsOf(capture);
    const address = URL.canParse(capture.url) ? written.frame_url || capture.url : undefined;
    return {
      '@context': 'http://www.w3.org/ns/anno.jsonld',
      id: urn('capture', capture.id),
      type: 'Annotation',
      motivation: capture.kind === 'note' ? 'commenting' : 'highlighting',
      created: written.timestamp,
      ...(capture.modelWritten && { creator: { type: 'Software', name: 'A language model' } }),
      body: [
        ...textBody('describing', capture.kind === 'quote' ? '' : capture.text),
        ...textBody('assessing', capture.weight === 'neutral' ? '' : WEIGHT_WORDS_IN_FILES[capture.weight]),
        ...textBody('tagging', written.theme),
        ...textBody('tagging', written.subtopic),
        ...(capture.tags ?? []).flatMap((tag) => textBody('tagging', tag)),
        ...textBody('commenting', noteOn(capture.id)),
      ],
      target: { source: address ?? urn('source', source_id ?? 'unknown'), ...(selector.length > 0 && { selector }) },
      argus: { ...written, cite_key: reference?.key, csl: reference?.source.csl, source_tags: reference?.source.tags },
    };
  });
  return `${JSON.stringify(annotations, null, 2)}\n`;
}
