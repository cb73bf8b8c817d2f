import { pagesOf } from '@/lib/documents/kinds';
import type { NodeKind } from '@/lib/model/board';
import { type ClaimRelation, claimWords, isQuotation } from '@/lib/model/claim';
import { groupBy } from '@/lib/model/group-by';
import type { SessionContents } from '@/lib/model/session-contents';
import { authorYear } from '@/lib/sources/citation';
import { noticeLabel } from '@/lib/sources/standing';
import { markdownAddress, markdownBlock, markdownLine } from '@/lib/text/markdown-text';
import { type Argument, argumentsOf, bearersOf } from '../argument';
import { KINDS } from '../kinds';
import { type Card, cardName, isModelCard, type Plan, shownCards, speaks } from '../plan';
import { excludedCount, phasesOf } from '../prisma';
import { planOfSession } from '../reconcile';

const SIDES: Record<ClaimRelation, string> = {
  supports: 'Evidence',
  qualifies: 'Qualifications',
  rebuts: 'Counter-arguments',
};
const CITED_FIELDS = ['text', 'source', 'url', 'page', 'authors', 'year'];

/** Writes each card's blocks, and remembers which it has written. */
class OutlineWriter {
  readonly written = new Set<Card>();

  constructor(private readonly plan: Plan) {}

  card(card: Card, label = cardName(card)): string[] {
    this.written.add(card);
    return [this.words(card, label), ...this.citation(card), ...this.remarks(card)];
  }

  /** With what bears on it in turn: a warrant's backing, or the answer to an objection. */
  ground(card: Card, warrants: Card[], shown: Set<Card>): string[] {
    const replies = (to: Card): string[] =>
      to.claim
        ? []
        : bearersOf(this.plan, to.id)
            .filter((reply) => !shown.has(reply.card))
            .flatMap((reply) => {
              const part =
                reply.relation !== 'supports' ? 'In answer' : to.node.kind === 'warrant' ? 'Backing' : 'In support';
              return reply.card.capture ? [`**${part}:**`, ...this.card(reply.card)] : this.card(reply.card, part);
            });
    return [card, ...warrants].flatMap((each) => [...this.card(each), ...replies(each)]);
  }

  argument({ claim, grounds, warrants }: Argument, number: number): string[] {
    const row = claim.claim;
    const [words, isQuoted] = [markdownLine(claimWords(claim)), !!row && isQuotation(row)];
    const shown = new Set(grounds.map(({ card }) => card));
    const blocks = [
      `## ${number}. ${isQuoted ? `“${words}”` : words}`,
      ...this.citation(claim, isQuoted ? '— ' : 'Reworded from: '),
      ...this.remarks(claim),
    ];
    for (const warrant of warrants) blocks.push(...this.ground(warrant, [], shown));
    for (const [relation, heading] of Object.entries(SIDES)) {
      const side = grounds
        .filter((ground) => ground.relation === relation)
        .map((ground) => this.ground(ground.card, ground.warrants, shown).join('\n\n'));
      if (side.length > 0) blocks.push(`### ${heading}`, side.join('\n\n'));
      else if (relation === 'supports') blocks.push('*No supporting evidence yet.*');
    }
    return blocks;
  }

  /** Only a source's own words are set as a quotation. */
  private words(card: Card, label: string): string {
    const { capture, text } = card;
    if (capture?.kind === 'quote' && !capture.modelWritten) return markdownBlock(text, '> ');
    const kind = capture && (capture.kind === 'region' ? 'Image' : 'Note');
    return `**${isModelCard(card) ? 'Model-written, not a quotation' : (kind ?? markdownLine(label))}:** ${markdownLine(text)}`.trim();
  }

  private citation({ capture, claim, source: record, node }: Card, lead = '— '): string[] {
    const seen = capture ?? claim?.origin;
    const [csl, notice] = [record?.csl, noticeLabel(record)];
    const { source, authors, year, page, url = '' } = node.fields;
    const parts = seen
      ? [csl && authorYear(csl), csl?.title ?? seen.title, pagesOf(seen)]
      : [authors, year, source, page && `p. ${page}`];
    const line = [...parts.map((part) => markdownLine(part ?? '')), markdownAddress(seen?.url ?? url)]
      .filter(Boolean)
      .join(', ');
    const warning = notice ? ` **${notice}.**` : '';
    return line ? [lead + line + warning] : [];
  }

  private remarks({ node }: Card): string[] {
    const labels: Record<string, string> = {
      comment: 'Comment',
      ...KINDS[node.kind].fields,
      answer: 'Answer',
      excluded: 'Excluded',
    };
    return Object.entries(labels).flatMap(([name, label]) => {
      const value = node.fields[name]?.trim();
      return value && !CITED_FIELDS.includes(name) ? `**${label}:** ${markdownLine(value)}` : [];
    });
  }
}

const part = (heading: string, blocks: string[]): string[] => (blocks.length > 0 ? [`## ${heading}`, ...blocks] : []);

/** The board by claim, ready for a model or an editor. It depends on no node's place but a PRISMA phase. */
export function writeOutline(contents: SessionContents): string {
  const plan = planOfSession(contents);
  const writer = new OutlineWriter(plan);
  const claims = argumentsOf(plan).flatMap((argument, index) => writer.argument(argument, index + 1));
  const rest = shownCards(plan).filter((card) => speaks(card) && !writer.written.has(card));
  const ofKind = (...kinds: NodeKind[]): Card[] => rest.filter(({ node }) => kinds.includes(node.kind));
  const written = (cards: Card[]): string[] => cards.flatMap((card) => writer.card(card));

  const flow = phasesOf(plan).map((phase) => {
    const reasons = phase.excluded.map(({ reason, count }) => `${markdownLine(reason)}: ${count}`).join('; ');
    return `- ${markdownLine(phase.section.text)}: ${phase.count}${reasons && `, of which ${excludedCount(phase)} excluded (${reasons})`}`;
  });
  const themeOf = ({ capture }: Card): string =>
    plan.document.themes.get(capture?.themeId ?? '')?.name ?? 'Written on the board';
  const unused = [...groupBy(ofKind('evidence', 'counter', 'warrant'), themeOf)].flatMap(([theme, cards]) => [
    `### ${markdownLine(theme)}`,
    ...written(cards),
  ]);
  const blocks = [
    `# ${markdownLine(contents.session.name)}`,
    ...claims,
    ...part('Method', [...(flow.length > 0 ? [flow.join('\n')] : []), ...written(ofKind('method'))]),
    ...part('Open questions', written(ofKind('question'))),
    ...part('Gaps', written(ofKind('gap'))),
    ...part('Not yet tied to a claim', unused),
  ];
  return `${blocks.join('\n\n')}\n`;
}
