import type { JSX } from 'preact';
import type { Capture } from '@/lib/model/capture';
import { imageOf } from '@/lib/store/queries/images';
import { useQuery } from '../library/use-query';
import './images.css';

export function Thumbnail({ capture: { id, title } }: { capture: Capture }): JSX.Element {
  const thumbnail = useQuery(async () => (await imageOf(id))?.thumbnail, [id]);
  if (!thumbnail) return <p class="quiet">Image</p>;
  return <img class="region-thumbnail" src={thumbnail} alt={`Region of ${title || 'a page'}`} draggable={false} />;
}
