// The outline as a row of blocks, which Word, LaTeX and Markdown each set in their own way. All that decides what an
// export says is here, so the three cannot disagree.
//
//   heading   1. Naps help recall
//   side      Evidence
//   quote     Recall rose by 9%.                  cited: Oak 2019, p. 3
//   remark      Warrant: Recall measures memory.  one level deeper

import { pagesOf } from '@/lib/documents/kinds';
import { DOUBT_WORDS } from '@/lib/model/capture';
import { CLAIM_RELATIONS, type ClaimRelation, claimWords, isQuotation } from '@/lib/model/claim';
import { groupBy } from '@/lib/model/group-by';
import { type CitedWork, citedWorksOf } from '@/lib/sources/cited-works';
import { noticeLabel } from '@/lib/sources/standing';
import {
  type Outline,
  type OutlineClaim,
  type OutlinePoint,
  POINT_ROLES,
  remarkLabels,
  SIDE_HEADINGS,
} from '../outline';
import { type Card, cardName, isHighlight, isModelCard, speaks } from '../plan';
import { phaseInWords, phasesOf } from '../prisma';

/** Where some words come from. */
export interface Cited {
  /** A source that was only typed on a card has no record. */
  work?: CitedWork;
  /** The title, or all that was typed. */
  name: string;
  /** Such as "p. 12". */
  pages: string;
  url: string;
  /** Such as "Retracted". */
  notice?: string;
}

export interface Words {
  text: string;
  /** They are a source's own, and stand between quotation marks. */
  isQuoted?: boolean;
  cited?: Cited;
}

export type ManuscriptBlock =
  /** Level 1 is the highest below the title. */
  | ({ kind: 'heading'; level: number; number?: string } & Words)
  | { kind: 'side'; level: number; relation: ClaimRelation; text: string }
  /** `pageWords` tell a formula from a page's own dollar signs. */
  | ({ kind: 'quote'; depth: number; pageWords?: string } & Words)
  /** Its text is the caption. */
  | ({ kind: 'image'; depth: number; captureId: string } & Words)
  /** With no text, it leads to the next block. */
  | ({ kind: 'remark'; depth: number; label: string; isPrivate?: boolean } & Words)
  | { kind: 'hint'; text: string }
  | { kind: 'list'; items: string[] };

export interface Manuscript {
  title: string;
  blocks: ManuscriptBlock[];
  /** Those that it cites. */
  works: CitedWork[];
  /** Of the captures and the other cards that it has written out, but for claims. */
  cardIds: Set<string>;
}

export interface ManuscriptOptions {
  /** The private note on a capture or a source. */
  noteOn?(id: string): string;
  /** Sentences to stand under a claim, such as its weak spots. */
  hintsOn?(claim: OutlineClaim): string[];
  withoutUnfiled?: boolean;
}

export const MISSING_IMAGE = 'An image, which is not in this file';

const BY_MODEL = 'Model-written, not a quotation';

/** Of a claim that was made from a model's words, and not reworded since. */
export const isModelClaim = ({ claim }: Card): boolean => !!claim?.origin?.modelWritten && isQuotation(claim);

class Composer {
  private readonly cardIds = new Set<string>();
  private readonly works: Map<string | undefined, CitedWork>;

  constructor(
    private readonly outline: Outline,
    private readonly options: ManuscriptOptions,
  ) {
    const works = citedWorksOf({ sources: [...outline.plan.document.sources.values()] });
    this.works = new Map(works.map((work) => [work.source.id, work]));
  }

  private cited({ capture, claim, source: record, node }: Card): Cited | undefined {
    const seen = capture ?? claim?.origin;
    const { source, authors, year, page, url = '' } = node.fields;
    const typed = [authors, year, source].filter((part) => part?.trim()).join(', ');
    const work = this.works.get(record?.id);
    const cited = seen
      ? { work, name: record?.csl.title ?? seen.title, pages: pagesOf(seen), url: seen.url }
      : { name: typed, pages: page ? `p. ${page}` : '', url };
    // The address of one of the extension's pages means nothing to a reader.
    if (/^(chrome|moz)-extension:/.test(cited.url)) cited.url = '';
    return work || cited.name || cited.pages || cited.url ? { ...cited, notice: noticeLabel(record) } : undefined;
  }

  private note(id: string, depth: number, cited?: Cited): ManuscriptBlock[] {
    const text = this.options.noteOn?.(id).trim();
    return text ? [{ kind: 'remark', label: 'Private note', text, cited, depth, isPrivate: true }] : [];
  }

  private remarks(card: Card, depth: number): ManuscriptBlock[] {
    const { id, node } = card;
    const written = remarkLabels(card).flatMap(([name, label]): ManuscriptBlock[] => {
      const text = node.fields[name]?.trim();
      return text ? [{ kind: 'remark', label, text, depth }] : [];
    });
    return [...written, ...this.note(id, depth)];
  }

  /** Only a source's own words are set as a quotation. */
  private words(card: Card, depth: number, role?: string): ManuscriptBlock[] {
    const { id, capture, text } = card;
    const words = { text, depth, cited: this.cited(card) };
    if (!capture && !isModelCard(card)) return [{ kind: 'remark', label: role ?? cardName(card), ...words }];
    const lead: ManuscriptBlock[] = role ? [{ kind: 'remark', label: role, text: '', depth }] : [];
    if (capture?.kind === 'region') {
      const mark: ManuscriptBlock[] = isModelCard(card) ? [{ kind: 'remark', label: BY_MODEL, text: '', depth }] : [];
      return [...lead, ...mark, { kind: 'image', captureId: id, ...words }];
    }
    if (capture?.kind === 'quote' && !isModelCard(card))
      return [...lead, { kind: 'quote', pageWords: capture.anchor?.exact, ...words }];
    return [...lead, { kind: 'remark', label: isModelCard(card) ? BY_MODEL : 'Note', ...words }];
  }

  private card(card: Card, depth = 0, role?: string): ManuscriptBlock[] {
    this.cardIds.add(card.id);
    const doubt = card.capture?.doubt;
    const warning: ManuscriptBlock[] = doubt
      ? [{ kind: 'remark', label: 'Check this quote', text: DOUBT_WORDS[doubt], depth: depth + 1 }]
      : [];
    return [...this.words(card, depth, role), ...warning, ...this.remarks(card, depth + 1)];
  }

  private statement(card: Card): Words {
    const isQuoted = !!card.claim && isQuotation(card.claim) && !card.claim.origin?.modelWritten;
    return { text: claimWords(card), isQuoted, cited: isQuoted ? this.cited(card) : undefined };
  }

  private point({ card, role, below }: OutlinePoint, depth: number): ManuscriptBlock[] {
    const name = depth > 0 || role === 'warrant' ? POINT_ROLES[role] : undefined;
    const number = this.outline.claims.get(card.id)?.number;
    const label = (name ? `${name}, claim ${number}` : `Claim ${number}`) + (isModelClaim(card) ? `. ${BY_MODEL}` : '');
    const own: ManuscriptBlock[] = card.claim
      ? [{ kind: 'remark', label, depth, ...this.statement(card) }]
      : this.card(card, depth, name);
    return [...own, ...below.flatMap((each) => this.point(each, depth + 1))];
  }

  private origin(card: Card): ManuscriptBlock[] {
    const [claim, cited] = [card.claim, this.cited(card)];
    if (!claim?.origin) return [];
    const [isByModel, isReworded] = [claim.origin.modelWritten, !isQuotation(claim)];
    if (!isByModel && !(isReworded && cited)) return [];
    const label = isByModel ? (isReworded ? 'Reworded from a model’s words' : BY_MODEL) : 'Reworded from';
    return [{ kind: 'remark', label, text: '', cited, depth: 0 }];
  }

  private claim(claim: OutlineClaim): ManuscriptBlock[] {
    const { card, number, depth, heading, warrants, sides, subClaims } = claim;
    if (!number) return [];
    const level = depth + (heading ? 2 : 1);
    const isBare = sides.supports.length === 0 && !subClaims.some((each) => each.number);
    const hints = this.options.hintsOn?.(claim) ?? (isBare ? ['No supporting evidence yet.'] : []);
    const side = (relation: ClaimRelation): ManuscriptBlock[] => [
      { kind: 'side', level: level + 1, relation, text: SIDE_HEADINGS[relation] },
      ...sides[relation].flatMap((point) => this.point(point, 0)),
    ];
    return [
      { kind: 'heading', level, number, ...this.statement(card) },
      ...this.origin(card),
      ...this.remarks(card, 0),
      ...hints.map((text): ManuscriptBlock => ({ kind: 'hint', text })),
      ...warrants.flatMap((point) => this.point(point, 0)),
      ...CLAIM_RELATIONS.filter((relation) => sides[relation].length > 0).flatMap(side),
      ...subClaims.flatMap((each) => this.claim(each)),
    ];
  }

  private flow(): ManuscriptBlock[] {
    const items = phasesOf(this.outline.plan).map(phaseInWords);
    return items.length > 0 ? [{ kind: 'list', items }] : [];
  }

  compose(): Manuscript {
    const { plan, parts, methods, questions, gaps, unfiled } = this.outline;
    const under = (text: string, blocks: ManuscriptBlock[], level = 1): ManuscriptBlock[] =>
      blocks.length > 0 ? [{ kind: 'heading', level, text }, ...blocks] : [];
    const written = (cards: Card[]): ManuscriptBlock[] => cards.flatMap((card) => this.card(card));
    const themeOf = ({ capture }: Card): string =>
      plan.document.themes.get(capture?.themeId ?? '')?.name ?? 'Written on the board';
    const byTheme = (isWanted: (card: Card) => boolean): ManuscriptBlock[] =>
      [...groupBy(this.options.withoutUnfiled ? [] : unfiled.filter(isWanted), themeOf)].flatMap(([theme, cards]) =>
        under(theme, written(cards), 2),
      );

    const blocks = [
      ...parts.flatMap(({ heading, claims }): ManuscriptBlock[] => {
        const own = [...(heading ? this.remarks(heading, 0) : []), ...claims.flatMap((claim) => this.claim(claim))];
        if (!heading) return own;
        return speaks(heading) ? [{ kind: 'heading', level: 1, text: heading.text }, ...own] : under('Untitled', own);
      }),
      ...under('Method', [...this.flow(), ...written(methods)]),
      ...under('Open questions', written(questions)),
      ...under('Gaps', written(gaps)),
      ...under(
        'Not yet tied to a claim',
        byTheme((card) => !isHighlight(card)),
      ),
      ...under('Highlights', byTheme(isHighlight)),
    ];
    const works = [...new Set(blocks.flatMap((block) => ('cited' in block && block.cited?.work) || []))];
    const notes = works.flatMap((work) =>
      this.note(work.source.id, 0, { work, name: work.csl.title ?? '', pages: '', url: '' }),
    );
    const title = plan.document.session.name;
    return { title, blocks: [...blocks, ...under('Notes on sources', notes)], works, cardIds: this.cardIds };
  }
}

export const manuscriptOf = (outline: Outline, options: ManuscriptOptions = {}): Manuscript =>
  new Composer(outline, options).compose();

/** As a heading or a remark has them, before any citation. */
export function wordsInLine({ number, text, isQuoted }: Words & { number?: string }): string {
  return `${number ? `${number}. ` : ''}${isQuoted ? `“${text.trim()}”` : text.trim()}`;
}
