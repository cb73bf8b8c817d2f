import type { JSX } from 'preact';
import { countCaptures } from '@/lib/store/queries/captures';
import { counted } from '@/lib/text/excerpt';
import { useQuery } from '../library/use-query';

export function CaptureCount({ field, id }: { field: Parameters<typeof countCaptures>[0]; id: string }): JSX.Element {
  const count = useQuery(() => countCaptures(field, id), [id]);
  return <span class="quiet small">{count !== undefined && counted(count, 'capture')}</span>;
}
