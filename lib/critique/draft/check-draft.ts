// Checks drafts against a library in three steps. It reads each draft's quotations and citations, passes once over the
// index for the places that are like them, and then reads only the texts of those places.
import pLimit from 'p-limit';
import { groupBy } from '@/lib/model/group-by';
import { authorYear, titleOf } from '@/lib/sources/citation';
import { isRetracted, NOTICE_WORDS } from '@/lib/sources/standing';
import { counted } from '@/lib/text/excerpt';
import type { Quotation } from '@/lib/text/quotations/find-quotations';
import { QuotationJudge } from '@/lib/text/quotations/judge';
import { Refusal } from '@/lib/text/refusal';
import { LikePlaces } from '@/lib/text/search/like-places';
import { WordTapes } from '@/lib/text/search/word-tapes';
import { keysOf } from '@/lib/text/search/words';
import { type Attribution, attributionOf } from './attribution';
import { checkCitation, lackOf } from './check-citation';
import type { CheckedDraft, CheckedQuotation, FlaggedCitation, UnquotedRun } from './checked-draft';
import type { Draft } from './draft';
import type { Citation, WorkCited } from './find-citations';
import { KnownWorks } from './known-works';
import { type CheckedLibrary, isPrinted, Originals } from './originals';
import { type DraftParagraph, INLINE_NOTE_MARK, linesIn, paragraphsOf } from './paragraphs';
import { type Searched, type Sought, traceQuotation } from './trace-quotation';
import { UnquotedRuns } from './unquoted-runs';
import { andOf, asCited, type CitingDraft } from './write-citation';

/** Several books. */
export const MAX_DRAFT_LENGTH = 10_000_000;
const MAX_QUOTATIONS = 20_000;
/** So many quotations are traced side by side, since each waits for its texts to be read. */
const AT_ONCE = 8;

type Asked = Sought & { quotation: Quotation; inner: Asked[] };

function readDraft({ markdown, records = {} }: Draft, known: KnownWorks): DraftParagraph[] {
  if (markdown.length > MAX_DRAFT_LENGTH) {
    throw new Refusal(`A draft can have ${counted(MAX_DRAFT_LENGTH, 'character')} at most. Check it in parts.`);
  }
  const paragraphs = paragraphsOf(markdown, { known, records });
  const all = paragraphs.flatMap(({ quotations }) => quotations);
  if (all.reduce((count, { inner = [] }) => count + 1 + inner.length, 0) > MAX_QUOTATIONS) {
    throw new Refusal(`A draft can have ${counted(MAX_QUOTATIONS, 'quotation')} at most. Check it in parts.`);
  }
  return paragraphs;
}

/** One that the reader of LaTeX left standing, outside any formula. */
const commandIn = (quotation: string): string | undefined =>
  /\\[a-zA-Z]+/.exec(quotation.replace(/\$[^$]*\$/g, ''))?.[0];

function ask(quotation: Quotation, attribution: Attribution | undefined, tapes: WordTapes): Asked {
  const sourceIds = new Set(attribution?.works.flatMap(({ sources }) => sources.map(({ id }) => id)));
  // What names a source of the library is a citation, even if the source goes on with one much like it.
  const isCited =
    !!quotation.isBlock && sourceIds.size > 0 && !!quotation.tail?.includes(attribution?.citation.written ?? '');
  const judge = new QuotationJudge(isCited ? { ...quotation, tail: undefined } : quotation);
  const runs = judge.pattern.runs.map((run) => keysOf(run.map(({ text }) => text).join(' ')));
  const inner = (quotation.inner ?? []).map((each) =>
    ask(each, attribution && { ...attribution, isCertain: false }, tapes),
  );
  return { quotation, judge, attribution, inner, keys: runs.flat(), places: new LikePlaces(runs, sourceIds, tapes) };
}

class DraftCheck {
  readonly asked: Asked[];
  readonly unquoted: UnquotedRuns;
  private readonly citing: CitingDraft;
  /** The works of which a quotation's verdict has said all. */
  private readonly covered = new Set<WorkCited>();
  private readonly counted = new Map<DraftParagraph, { offset: number; line: number }>();

  constructor(
    private readonly draft: Draft,
    private readonly paragraphs: DraftParagraph[],
    private readonly known: KnownWorks,
    tapes: WordTapes,
  ) {
    if (draft.commands) this.nameCommands(draft.commands);
    this.asked = paragraphs.flatMap((paragraph) =>
      paragraph.quotations.map((quotation) => ask(quotation, attributionOf(paragraph, quotation, known), tapes)),
    );
    this.unquoted = new UnquotedRuns(paragraphs, tapes);
    const full = paragraphs
      .flatMap(({ citations }) => citations)
      .filter(({ form, works, isNarrative }) => works.length > 0 && !isNarrative && form !== 'page' && form !== 'ibid');
    const [commonest] = [...groupBy(full, ({ form }) => form).values()].sort((a, b) => b.length - a.length);
    this.citing = {
      format: draft.format,
      usual: commonest?.find(({ works }) => works[0]?.pages[0]) ?? commonest?.[0],
      and: andOf(paragraphs.map(({ prose }) => prose).join('\n')),
    };
  }

  async result(searched: Searched): Promise<CheckedDraft> {
    const quotations: CheckedQuotation[] = [];
    const reported = new Set<Quotation>();
    const inTurn = pLimit(AT_ONCE);
    const wholes = await Promise.all(this.asked.map((asked) => inTurn(() => this.checkQuotation(asked, searched))));
    for (const [index, asked] of this.asked.entries()) {
      const whole = wholes[index] as CheckedQuotation;
      if (whole.state !== 'unknown' || !asked.quotation.isDoubtful) {
        quotations.push(whole);
        reported.add(asked.quotation);
        this.cover(asked, whole);
      }
      for (const each of whole.state === 'unknown' ? asked.inner : []) {
        const inner = await this.checkQuotation(each, searched);
        if (inner.state === 'altered') quotations.push(inner);
      }
    }
    const byLine = (a: { line: number }, b: { line: number }): number => a.line - b.line;
    const runs = await this.checkRuns(searched, reported);
    return {
      quotations: quotations.sort(byLine),
      citations: this.flagCitations().sort(byLine),
      runs: runs.sort(byLine),
    };
  }

  private nameCommands(commands: Record<string, string>): void {
    for (const paragraph of this.paragraphs) {
      for (const citation of paragraph.citations) {
        // Its pages may have been typed after the command.
        const markdown = citation.written.replace(/,\s(?:pp?|S)\.[^\]]*$/, '');
        citation.command = commands[`${this.lineAt(paragraph, citation.start)} ${markdown}`];
      }
    }
  }

  private lineInFile(line: number): number {
    return this.draft.lines?.[line - 1] ?? line;
  }

  /** It counts on from where it was last asked, so that a long paragraph is read once. */
  private lineAt(paragraph: DraftParagraph, offset: number): number {
    const last = this.counted.get(paragraph);
    const from = last && last.offset <= offset ? last : { offset: 0, line: paragraph.line };
    const line = from.line + linesIn(paragraph.text.slice(from.offset, offset));
    this.counted.set(paragraph, { offset, line });
    return this.lineInFile(line);
  }

  private async checkQuotation(asked: Asked, searched: Searched): Promise<CheckedQuotation> {
    const { quotation, attribution, judge } = asked;
    const traced = await traceQuotation(asked, searched);
    const { found } = traced;
    const placed = { quote: quotation.text.replace(INLINE_NOTE_MARK, ''), line: this.lineInFile(quotation.line) };
    const trueWords = found?.original.whole.text.slice(found.shown.start, found.shown.end) ?? '';
    const isUnreadable =
      found?.state === 'altered' && judge.differsOnlyInUnreadable(trueWords, isPrinted(found.original));
    const provenance = found && searched.originals.provenanceOf(found.original, found.span);
    const citation = checkCitation(attribution, { ...traced, provenance }, this.citing, searched);
    const command = this.draft.format === 'latex' && found?.state !== 'exact' && commandIn(quotation.text);
    if (command) {
      const reason = `It has ${command}, and the check does not know what that prints. Compare it with the source.`;
      return { ...placed, citation, state: 'unknown', reason };
    }
    if (found && provenance && !isUnreadable)
      return {
        ...placed,
        citation,
        state: found.state,
        original: provenance,
        trueWords,
        reason: traced.reason ?? found.reason,
      };
    const reason = isUnreadable
      ? `It matches ${provenance?.label}, but for characters that are unreadable in its text. Compare it with the page.`
      : traced.reason;
    return { ...placed, citation, state: 'unknown', reason };
  }

  private cover({ attribution }: Asked, { citation, original }: CheckedQuotation): void {
    const lacking = attribution?.works.find(({ sources }) => sources.length === 0);
    if (lacking && citation.verdict === 'unknown_source') this.covered.add(lacking);
    for (const work of attribution?.works ?? []) {
      if (original && work.sources.some(({ id }) => id === original.sourceId)) this.covered.add(work);
    }
  }

  private async checkRuns(searched: Searched, reported: Set<Quotation>): Promise<UnquotedRun[]> {
    const runs: UnquotedRun[] = [];
    const isCited: Parameters<UnquotedRuns['runs']>[1] = (run, sourceId) =>
      !!attributionOf(run.paragraph, run, this.known)?.works.some(({ sources }) =>
        sources.some(({ id }) => id === sourceId),
      );
    for await (const run of this.unquoted.runs(searched.originals, isCited)) {
      const { paragraph, start, end, wordCount, originals } = run;
      const [original] = originals;
      const isQuoted = (each: Quotation): boolean =>
        !!each.isDoubtful && reported.has(each) && each.start < end && start < each.end;
      if (!original || paragraph.quotations.some(isQuoted)) continue;
      const { span } = original;
      const provenance = searched.originals.provenanceOf(original, span);
      const found = { state: 'exact' as const, original, span, shown: span, likeness: 1 };
      const traced = {
        found,
        provenance,
        isTelling: true,
        occurrences: originals.map((each) => ({ original: each, span: each.span })),
      };
      const citation = checkCitation(attributionOf(paragraph, run, this.known), traced, this.citing, searched);
      const text = paragraph.text.slice(start, end).replace(INLINE_NOTE_MARK, '');
      runs.push({ text, line: this.lineAt(paragraph, start), wordCount, original: provenance, citation });
    }
    return runs;
  }

  private flagCitations(): FlaggedCitation[] {
    const all = this.paragraphs.flatMap((paragraph) =>
      paragraph.citations.map((citation) => ({ paragraph, citation })),
    );
    // "@oak" can as well be someone's name on a site, in a draft that cites nothing by key.
    const isKey = ({ written, form, works }: Citation): boolean =>
      form === 'key' && (written.includes('[') || works.some(({ sources }) => sources.length > 0));
    const usesKeys = this.draft.format !== 'markdown' || all.some(({ citation }) => isKey(citation));
    // A note and its mark have the same works, and the mark comes first.
    const seen = new Set(this.covered);
    return all.flatMap(({ paragraph, citation }) =>
      (citation.form === 'page' || citation.form === 'ibid' ? [] : citation.works).flatMap(
        (work): FlaggedCitation | [] => {
          const { sources, by, name } = work;
          const [source] = sources;
          const isFlagged = source ? sources.every(isRetracted) : !!by && usesKeys;
          if (!isFlagged || seen.has(work)) return [];
          seen.add(work);
          const placed = { line: this.lineAt(paragraph, citation.start), cited: asCited(citation, this.draft.format) };
          if (!source) return { ...placed, problem: 'unknown_source', reason: lackOf(name, by) };
          const reason = `${authorYear(source.csl) || titleOf(source)} ${NOTICE_WORDS.retraction.clause}.`;
          return { ...placed, problem: 'retracted', sourceId: source.id, reason };
        },
      ),
    );
  }
}

/** Holds each draft against the library. Model-written text verifies nothing. */
export async function checkDrafts(drafts: Draft[], given: CheckedLibrary): Promise<CheckedDraft[]> {
  // A damaged record must not cost the whole check.
  const library = { ...given, sources: given.sources.filter(({ csl }) => csl) };
  const known = new KnownWorks(library.sources);
  const read = drafts.map((draft) => readDraft(draft, known));
  const originals = new Originals(library);
  const tapes = new WordTapes(originals.segments);
  const checks = drafts.map((draft, index) => new DraftCheck(draft, read[index] ?? [], known, tapes));
  const withInner = (asked: Asked): LikePlaces[] => [asked.places, ...asked.inner.flatMap(withInner)];
  const places = checks.flatMap(({ asked }) => asked.flatMap(withInner));

  const lengths = new Map<string | undefined, number>();
  for (const tape of tapes.tapes()) {
    const groups = originals.groupsOf(tape.segment);
    LikePlaces.search(places, tape, groups, tapes.size);
    for (const { unquoted } of checks)
      unquoted.search(tape, (text) => !!groups[text]?.owner || groups[text]?.group === 'saved');
    for (const [text, grouped] of groups.entries()) {
      const length = (tape.textStarts[text + 1] as number) - (tape.textStarts[text] as number);
      if (grouped?.owner) lengths.set(grouped.owner, (lengths.get(grouped.owner) ?? 0) + length);
    }
  }
  const counts = { total: tapes.total, countOf: (key: string): number => tapes.countOf(tapes.numberOf(key)) };
  const results: CheckedDraft[] = [];
  for (const check of checks) results.push(await check.result({ originals, counts, lengths }));
  return results;
}
