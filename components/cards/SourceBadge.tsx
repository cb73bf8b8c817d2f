import type { JSX } from 'preact';
import type { Source } from '@/lib/model/source';
import { gravestNotice, NOTICE_WORDS } from '@/lib/sources/standing';
import './source-badge.css';

const BADGES: Record<Source['kind'], string> = { web: 'WEB', pdf: 'PDF', file: 'FILE', conversation: 'CHAT' };

export function SourceBadge({ kind }: Pick<Source, 'kind'>): JSX.Element {
  return <span class="source-badge">{BADGES[kind]}</span>;
}

/** Shows where a work has been retracted or corrected. */
export function NoticeBadge({ source }: { source: Pick<Source, 'notices'> | undefined }): JSX.Element | null {
  const notice = gravestNotice(source);
  if (!notice) return null;
  const { label, clause } = NOTICE_WORDS[notice.kind];
  return (
    <span class="source-badge" data-notice={notice.kind} title={`This work ${clause}`}>
      {label}
    </span>
  );
}
