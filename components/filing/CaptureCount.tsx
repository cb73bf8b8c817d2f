import type { JSX } from 'preact';
import { counted } from '@/lib/model/count';
import { countCaptures } from '@/lib/store/queries/captures';
import { useQuery } from '../library/use-query';

export function CaptureCount({ field, id }: { field: Parameters<typeof countCaptures>[0]; id: string }): JSX.Element {
  const count = useQuery(() => countCaptures(field, id), [id]);
  return <span class="quiet small">{count !== undefined && counted(count, 'capture')}</span>;
}
