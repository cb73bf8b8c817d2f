import { useMemo } from 'preact/hooks';
import { thumbnailsOf } from '@/lib/store/queries/images';
import { useQuery } from '../library/use-query';
import type { Drawing } from './canvas/GraphCanvas';

/** Gives the regions of a drawing their pictures. They come after the layout, which has no use for them. */
export function useThumbnails(drawing: Drawing | undefined): Drawing | undefined {
  const ids = drawing?.scene.nodes.flatMap((node) => (node.kind === 'item' && node.isRegion ? node.id : [])) ?? [];
  const thumbnails = useQuery(() => thumbnailsOf(ids), [ids.join()]);
  return useMemo(() => {
    if (!drawing || !thumbnails?.size) return drawing;
    const nodes = drawing.scene.nodes.map((node) =>
      thumbnails.has(node.id) ? { ...node, thumbnail: thumbnails.get(node.id) } : node,
    );
    return { ...drawing, scene: { ...drawing.scene, nodes } };
  }, [drawing, thumbnails]);
}
