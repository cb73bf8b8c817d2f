// How sure a record is, and what its publisher has said of the work since.
import { CircleAlert, CircleCheck, CircleDashed } from 'lucide-preact';
import type { JSX } from 'preact';
import { NoticeBadge } from '@/components/cards/SourceBadge';
import type { Source } from '@/lib/model/source';
import { doiUrl } from '@/lib/sources/citation';
import { hasRecord, NOTICE_WORDS, originOfField, standingOf } from '@/lib/sources/standing';
import { ORIGIN_WORDS } from './fields';

const LACKS: Record<string, string> = {
  title: 'title',
  author: 'author',
  editor: 'editor',
  issued: 'date',
  publisher: 'publisher',
};

const whereItAppeared = ({ csl: { type } }: Source): string =>
  type === 'chapter' ? 'book' : type === 'paper-conference' ? 'proceedings' : 'journal';

const ICONS = { confirmed: CircleCheck, unconfirmed: CircleDashed, incomplete: CircleAlert };

export function describeStanding(source: Source): { state: keyof typeof ICONS; text: string; brief: string } {
  const { missing, unconfirmed } = standingOf(source);
  const by = ORIGIN_WORDS[originOfField(source, unconfirmed[0] ?? 'title')];
  const isSure = unconfirmed.length === 0;
  if (missing.length === 0)
    return isSure
      ? { state: 'confirmed', text: `Confirmed by ${by}`, brief: 'Confirmed' }
      : { state: 'unconfirmed', text: `Read from ${by}, not confirmed`, brief: 'Not confirmed' };
  const lacking = missing.map((field) => LACKS[field] ?? whereItAppeared(source));
  const brief = `No ${new Intl.ListFormat('en', { type: 'disjunction' }).format(lacking)}`;
  return { state: 'incomplete', text: `${brief}. The rest is ${isSure ? 'from' : 'read from'} ${by}`, brief };
}

/** In a list it is the icon alone. */
export function StandingMark({ source, withWords }: { source: Source; withWords?: boolean }): JSX.Element | null {
  if (!hasRecord(source)) return null;
  const { state, text } = describeStanding(source);
  const Icon = ICONS[state];
  return (
    <span class="row source-standing" data-standing={state} title={withWords ? undefined : text}>
      <Icon aria-hidden />
      <span class={withWords ? 'quiet' : 'visually-hidden'}>{text}</span>
    </span>
  );
}

export function SourceNotices({ source: { notices } }: { source: Source }): JSX.Element | null {
  if (!notices?.length) return null;
  return (
    <ul class="plain-list stack source-remark" aria-label="Notices">
      {notices.map((notice) => (
        <li key={`${notice.kind} ${notice.DOI}`} class="row wrap">
          <NoticeBadge source={{ notices: [notice] }} />
          <span class="grow">
            This work {NOTICE_WORDS[notice.kind].clause}
            {notice.date && ` (${notice.date})`}.
          </span>
          {notice.DOI && (
            <a href={doiUrl(notice.DOI)} target="_blank" rel="noreferrer">
              Read the notice
            </a>
          )}
        </li>
      ))}
    </ul>
  );
}
