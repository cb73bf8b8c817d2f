// All that a draft is held against, as texts in segments of the index: the whole texts in their stored ones, and the
// captures, claims and titles in one that is made for this check.

import type { Capture } from '@/lib/model/capture';
import { chatbotAt } from '@/lib/model/chatbots';
import type { Claim } from '@/lib/model/claim';
import type { Locator } from '@/lib/model/locator';
import { locatorFields } from '@/lib/model/locator-fields';
import type { Source } from '@/lib/model/source';
import { APART, locatorOfSpan, placesOf, type WholeText } from '@/lib/model/whole-text';
import type { ListedText, TextLibrary } from '@/lib/search/text-library';
import { authorYear, shownTitle, titleOf } from '@/lib/sources/citation';
import { gravestNotice } from '@/lib/sources/standing';
import type { Span } from '@/lib/text/fold';
import { formulaInRow } from '@/lib/text/formula-row';
import { findFormulas } from '@/lib/text/formulas';
import { parseLatex } from '@/lib/text/latex-nodes';
import { formulaText } from '@/lib/text/latex-symbols';
import type { Grouped } from '@/lib/text/search/like-places';
import { SegmentWriter, TextSegment } from '@/lib/text/search/text-segment';
import { charactersOf, type IndexedSpan } from '@/lib/text/search/word-tapes';
import type { Provenance } from './checked-draft';

/** The words of a capture or of the selection that a claim was made from. It is all of them that the check keeps. */
export interface SavedText extends Pick<Capture, 'id' | 'text' | 'sourceId' | 'title' | 'locator' | 'modelWritten'> {
  kind: 'capture' | 'claim' | 'title';
  /** Its page's label was given by the user or by another program, and was not read from a file. */
  pageIs?: 'given' | 'corrected';
}

export interface CheckedLibrary {
  saved: SavedText[];
  sources: Source[];
  texts?: TextLibrary;
  /** By default, all of them. */
  includes?(text: ListedText): boolean;
}

/** A note is the user's own wording, and no source's words. */
export function savedInCapture(capture: Capture): SavedText[] {
  const { id, text, sourceId, title, locator, modelWritten, anchor, correction } = capture;
  if (capture.kind !== 'quote' && !modelWritten) return [];
  const pagesAt = (place: Locator): string => String(Object.entries({ ...locatorFields(place), frameUrl: '' }).sort());
  const isCorrected = correction && pagesAt(correction.original.locator) !== pagesAt(locator);
  const pageIs = isCorrected ? 'corrected' : anchor?.pages ? undefined : 'given';
  return [{ kind: 'capture', id, text, sourceId, title, locator, modelWritten, pageIs }];
}

/** Only the selection that it was made from, and not its rewording. */
export function savedInClaim({ id, origin, sourceId }: Claim): SavedText[] {
  if (!origin) return [];
  const { text, title, locator, modelWritten = false } = origin;
  return [{ kind: 'claim', id, text, sourceId, title, locator, modelWritten }];
}

/** A quote has its formulas in TeX, and a draft in Word or LaTeX is read with their signs in a row. */
function withFormulasAsRead(saved: SavedText): SavedText[] {
  const { text } = saved;
  const formulas = findFormulas(text).filter(({ tex }) => formulaInRow(tex));
  if (formulas.length === 0) return [saved];
  const readBy = (read: (tex: string) => string | undefined): string =>
    formulas.map(({ start, tex }, index) => text.slice(formulas[index - 1]?.end ?? 0, start) + read(tex)).join('') +
    text.slice(formulas.at(-1)?.end);
  const readings = new Set([text, readBy(formulaInRow), readBy((tex) => formulaText(parseLatex(tex)))]);
  return [...readings].map((reading) => ({ ...saved, text: reading }));
}

export type OriginalGroup = 'saved' | 'texts' | 'model' | 'title';

/** A place of the index, read. */
export interface Original {
  whole: WholeText;
  /** The characters that the index found. */
  span: Span;
  /** The user's own turn in a chat may hold the very draft that is being checked. */
  writer: 'source' | 'model' | 'user';
  sourceId: string | undefined;
  saved?: SavedText;
  listed?: ListedText;
}

export const isPrinted = ({ whole }: Original): boolean => whole.places[0]?.locator.kind === 'pdf';

const CONTEXT_LENGTH = 32;

export class Originals {
  /** Captures come first, so that one is named wherever one fits. */
  readonly segments: TextSegment[];
  readonly sourceById: Map<string | undefined, Source>;
  private readonly own: TextSegment;
  private readonly saved: SavedText[];
  private withText?: Set<string>;

  constructor(private readonly library: CheckedLibrary) {
    this.sourceById = new Map(library.sources.map((source) => [source.id, source]));
    const titled = [
      ...library.sources.map(({ id, csl }) => ({ id, sourceId: id, title: csl.title ?? '' })),
      ...library.saved.filter(
        ({ modelWritten, sourceId }) => !modelWritten && !this.sourceById.get(sourceId)?.csl.title,
      ),
    ];
    const titles = [...new Map(titled.map((each) => [each.title, each])).values()].map(
      ({ id, sourceId, title }): SavedText => ({
        kind: 'title',
        id,
        sourceId,
        title,
        text: title,
        locator: { kind: 'none' },
        modelWritten: false,
      }),
    );
    this.saved = [...library.saved.flatMap(withFormulasAsRead), ...titles];
    const writer = new SegmentWriter();
    for (const [index, { text }] of this.saved.entries()) writer.add(`${index}`, text);
    this.own = new TextSegment(writer.finish().buffer);
    this.segments = [this.own, ...(library.texts?.segments ?? [])];
  }

  hasWholeText(sourceId: string): boolean {
    this.withText ??= new Set([...(this.library.texts?.listed.values() ?? [])].map((text) => text.sourceId));
    return this.withText.has(sourceId);
  }

  /** The number of words in captures, claims and titles. */
  get savedLength(): number {
    return this.own.length;
  }

  /** For each text of a segment. Nothing for one that has gone, or is of another session. */
  groupsOf(segment: TextSegment): ((Grouped & { group: OriginalGroup }) | undefined)[] {
    if (segment === this.own) {
      return this.saved.map(({ kind, modelWritten, sourceId }) =>
        kind === 'title' || modelWritten
          ? { group: modelWritten ? 'model' : 'title', owner: undefined }
          : { group: 'saved', owner: sourceId },
      );
    }
    return segment.names.map((name) => {
      const listed = this.library.texts?.listed.get(name);
      if (!listed || this.library.includes?.(listed) === false) return undefined;
      return this.isChat(listed) ? { group: 'model', owner: undefined } : { group: 'texts', owner: listed.sourceId };
    });
  }

  /** It reads no text. */
  sourceIdAt({ segment, name }: IndexedSpan): string | undefined {
    return (segment === this.own ? this.saved[Number(name)] : this.library.texts?.listed.get(name))?.sourceId;
  }

  /** Nothing where the text's file has gone since it was indexed. */
  async read(place: IndexedSpan): Promise<Original | undefined> {
    const saved = place.segment === this.own ? this.saved[Number(place.name)] : undefined;
    if (saved) {
      const { text, locator, modelWritten, sourceId } = saved;
      const whole = { text, places: [{ start: 0, locator }] };
      return { whole, span: charactersOf(place, text), writer: modelWritten ? 'model' : 'source', sourceId, saved };
    }
    const listed = this.library.texts?.listed.get(place.name);
    const whole = listed && (await this.library.texts?.read(listed));
    if (!listed || !whole) return undefined;
    const span = charactersOf(place, whole.text);
    const passage = placesOf(whole, span)[0]?.passage;
    const isByModel = passage ? passage.modelWritten : this.isChat(listed);
    const writer = isByModel ? 'model' : passage?.kind === 'turn' ? 'user' : 'source';
    return { whole, span, writer, sourceId: listed.sourceId, listed };
  }

  provenanceOf({ whole, saved, listed, sourceId }: Original, span: Span): Provenance {
    const source = this.sourceById.get(sourceId);
    const title =
      shownTitle({ title: saved?.title ?? listed?.copy?.title ?? '' }, source) || (source ? titleOf(source) : '');
    const [before, after] = [
      whole.text.slice(Math.max(0, span.start - CONTEXT_LENGTH), span.start),
      whole.text.slice(span.end, span.end + CONTEXT_LENGTH),
    ];
    return {
      kind: saved?.kind ?? 'text',
      id: saved?.id ?? listed?.id ?? '',
      sourceId,
      title,
      label: (source?.csl.author?.length && authorYear(source.csl)) || title || 'a quote with no source',
      notice: gravestNotice(source)?.kind,
      locator: locatorOfSpan(whole, span),
      anchor: {
        exact: whole.text.slice(span.start, span.end),
        prefix: before.split(APART).at(-1) ?? '',
        suffix: after.split(APART)[0] ?? '',
      },
      copy: listed?.copy,
      passageId: placesOf(whole, span)[0]?.passage?.id,
    };
  }

  private isChat({ sourceId, copy }: ListedText): boolean {
    return this.sourceById.get(sourceId)?.kind === 'conversation' || !!(copy && chatbotAt(copy.url));
  }
}
