import { useSignal } from '@preact/signals';
import cytoscape, { type Core } from 'cytoscape';
import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { followZoom } from './draw-scene';
import { readTheme, stylesheet } from './theme';

/** Cytoscape in an element, in the tokens' colours as they change between light and dark. */
export function useCytoscape(container: RefObject<HTMLElement | null>): Core | undefined {
  const made = useSignal<Core | undefined>(undefined);
  useLayoutEffect(() => {
    const graph = cytoscape({
      container: container.current,
      style: stylesheet(readTheme()),
      minZoom: 0.04,
      maxZoom: 3,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    graph.on('zoom', () => followZoom(graph));
    const dark = matchMedia('(prefers-color-scheme: dark)');
    dark.onchange = () => graph.style(stylesheet(readTheme()));
    made.value = graph;
    return () => {
      dark.onchange = null;
      graph.destroy();
    };
  }, []);
  return made.value;
}
