// How sure a record is: where each variable came from, and what a citation of it still lacks.
import { type Csl, ORIGINS, type Origin, type Source, type WorkAccount, type WorkNotice } from '@/lib/model/source';

export const isBlank = (value: unknown): boolean => (Array.isArray(value) ? value.length === 0 : !value);

export function originOfField({ origins = {}, corrected }: WorkAccount, variable: string): Origin | 'user' {
  if (corrected?.includes(variable)) return 'user';
  return (Object.hasOwn(origins, variable) && origins[variable]) || 'page';
}

export const rankOf = (origin: Origin | 'user'): number =>
  origin === 'user' ? ORIGINS.length : ORIGINS.indexOf(origin);

/** By a registry, the user's bibliography or the user. */
export const isConfirmed = (account: WorkAccount, variable: string): boolean =>
  rankOf(originOfField(account, variable)) >= rankOf('checked');

/** Whether the record as a whole is a registry's or a bibliography's. Every record has a type. */
export function isListed({ origins }: WorkAccount, by: Origin[] = ['registry', 'bibliography']): boolean {
  return [origins?.type, origins?.title].some((origin) => origin && by.includes(origin));
}

/** Where each type of work says that it appeared. A page has its address, and a bare file has nothing yet. */
const APPEARS_IN: Record<string, string> = {
  'article-journal': 'container-title',
  'article-magazine': 'container-title',
  'article-newspaper': 'container-title',
  'paper-conference': 'container-title',
  chapter: 'container-title',
  book: 'publisher',
  report: 'publisher',
  thesis: 'publisher',
};

/** The variables without which no style can cite it. */
export function essentialsOf(csl: Csl): string[] {
  const isEdited = isBlank(csl.author) && !isBlank(csl.editor) && csl.type !== 'chapter';
  const where = Object.hasOwn(APPEARS_IN, csl.type) ? APPEARS_IN[csl.type] : undefined;
  return ['title', isEdited ? 'editor' : 'author', 'issued', ...(where ? [where] : [])];
}

export interface Standing {
  /** Essential variables that it lacks, and that the user has not said it must do without. */
  missing: string[];
  /** Those that were only read from the work. */
  unconfirmed: string[];
}

const DETAILS = ['container-title', 'volume', 'issue', 'page'];

export function standingOf(account: WorkAccount): Standing {
  const { csl } = account;
  const open = (variables: string[]): string[] => [...new Set(variables)].filter((each) => !isConfirmed(account, each));
  const essentials = essentialsOf(csl);
  return {
    missing: open(essentials).filter((variable) => isBlank(csl[variable])),
    unconfirmed: open([...essentials, ...DETAILS]).filter((variable) => !isBlank(csl[variable])),
  };
}

/** The welcome page, where a first capture is practised, is no work. */
export const isPractice = ({ urls }: Pick<Source, 'urls'>): boolean =>
  urls.length > 0 && urls.every((url) => /^(chrome|moz)-extension:\/\/[^/]+\/welcome\.html/.test(url));

/** A chat or the practice page has no record to get right, and a damaged row must not cost a list of all the others. */
export const hasRecord = (source: Source): boolean =>
  !!source.csl && source.kind !== 'conversation' && !isPractice(source);

export function needsLook(source: Source): boolean {
  if (!hasRecord(source)) return false;
  const { missing, unconfirmed } = standingOf(source);
  return missing.length + unconfirmed.length > 0;
}

/** For an export: such as "2 unconfirmed, 1 incomplete", and empty where all is well. A source can count in each. */
export function describeDoubtful(sources: Source[]): string {
  const standings = sources.filter(hasRecord).map(standingOf);
  const counts = {
    unconfirmed: standings.filter(({ unconfirmed }) => unconfirmed.length > 0).length,
    incomplete: standings.filter(({ missing }) => missing.length > 0).length,
    retracted: sources.filter(isRetracted).length,
  };
  return Object.entries(counts)
    .flatMap(([word, count]) => (count > 0 ? `${count.toLocaleString('en')} ${word}` : []))
    .join(', ');
}

/** The gravest first. */
export const NOTICE_WORDS: Record<WorkNotice['kind'], { label: string; clause: string }> = {
  retraction: { label: 'Retracted', clause: 'has been retracted' },
  concern: { label: 'Expression of concern', clause: 'is under an expression of concern' },
  correction: { label: 'Correction issued', clause: 'has been corrected by its publisher' },
};

export function gravestNotice(source: Pick<Source, 'notices'> | undefined): WorkNotice | undefined {
  return Object.keys(NOTICE_WORDS)
    .map((kind) => source?.notices?.findLast((notice) => notice.kind === kind))
    .find(Boolean);
}

export const isRetracted = (source: Source): boolean => gravestNotice(source)?.kind === 'retraction';

export function noticeLabel(source: Pick<Source, 'notices'> | undefined): string | undefined {
  const notice = gravestNotice(source);
  return notice && NOTICE_WORDS[notice.kind].label;
}
