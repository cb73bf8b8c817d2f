import type { JSX } from 'preact';
import type { Source } from '@/lib/model/source';
import './source-badge.css';

const BADGES: Record<Source['kind'], string> = { web: 'WEB', pdf: 'PDF', file: 'FILE', conversation: 'CHAT' };

export function SourceBadge({ kind }: Pick<Source, 'kind'>): JSX.Element {
  return <span class="source-badge">{BADGES[kind]}</span>;
}
