import type { JSX } from 'preact';
import type { Capture } from '@/lib/model/capture';
import { placeName, placeOf } from '@/lib/model/filing';
import { filingOf } from '@/lib/store/queries/filing';
import { useQuery } from '../library/use-query';

/** Where a result from outside the active session is filed. */
export function OtherSession({ capture }: { capture: Capture }): JSX.Element | null {
  const filing = useQuery(() => filingOf(capture.sessionId), [capture.sessionId]);
  const place = filing && placeOf(filing, capture);
  if (!place) return null;
  return (
    <span title={`In the session ${filing.session.name}, under ${placeName(place)}`}>
      <bdi class="other-session">{filing.session.name}</bdi> {placeName(place)}
    </span>
  );
}
