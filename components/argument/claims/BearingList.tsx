import { Target } from 'lucide-preact';
import type { JSX } from 'preact';
import { openWorkspace } from '@/components/library/open-workspace';
import { useQuery } from '@/components/library/use-query';
import { claimWords } from '@/lib/model/claim';
import { bearingsOf } from '@/lib/store/queries/claims';
import { excerpt } from '@/lib/text/excerpt';
import './claims.css';

/** The claims that a capture bears on. Each leads to the capture on the board, where its relations are changed. */
export function BearingList({ captureId }: { captureId: string }): JSX.Element | null {
  const bearings = useQuery(() => bearingsOf(captureId), [captureId]);
  if (!bearings?.length) return null;
  return (
    <ul class="bearings plain-list small" aria-label="Claims">
      {bearings.map(({ id, relation, claim }) => (
        <li key={id}>
          <button
            type="button"
            class="row-button row"
            title={`${excerpt(claimWords(claim), 240)}\nShow on the board`}
            onClick={() => openWorkspace(`board/${captureId}`)}
          >
            <Target aria-hidden />
            {relation}
            <bdi class="grow truncate quiet">{excerpt(claimWords(claim), 140)}</bdi>
          </button>
        </li>
      ))}
    </ul>
  );
}
